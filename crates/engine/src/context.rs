//! What all parts of the engine share in one process.

use std::sync::{Arc, OnceLock};

use countersign_embeddings::ModelFiles;
use countersign_providers::Client;
use countersign_store::{Durability, Store, Tx};
use countersign_tools::{Tool, Vault};
use countersign_types::view::Update;
use countersign_types::{Error, FrontEnd, Result};

use crate::Home;
use crate::config::{Config, ConfigFile};
use crate::desk::Shop;
use crate::driver::Drivers;
use crate::gate::PolicyLog;
use crate::home::HomeLock;
use crate::jobs::Jobs;
use crate::journal::KeptFolds;
use crate::memory::{self, Meaning};
use crate::secrets::{Keys, NamedSecrets, Secrets};
use crate::telemetry::Exporter;
use crate::toolbox::Pool;
use crate::trial::StandIns;
use crate::updates::Updates;

/// The home's log, or a trial's, with all that the two share.
pub struct Context {
    pub store: Arc<Store>,
    pub updates: Arc<Updates>,
    pub drivers: Drivers,
    pub folds: KeptFolds,
    /// What a trial has in place of the config file and of the tools.
    pub trial: Option<(Arc<Config>, Arc<StandIns>)>,
    shared: Arc<Shared>,
}

pub struct Shared {
    pub home: Home,
    pub home_store: Arc<Store>,
    pub front_end: FrontEnd,
    pub config_file: ConfigFile,
    pub secrets: Arc<Secrets>,
    pub keys: Keys,
    pub shop: Shop,
    pub named_secrets: Arc<NamedSecrets>,
    pub servers: Pool,
    pub meaning: Meaning,
    pub exporter: Exporter,
    pub jobs: Jobs,
    pub policy_log: PolicyLog,
    client: OnceLock<Result<Client>>,
    /// Last, so that the database is closed before a restore can begin.
    _in_use: HomeLock,
}

impl std::ops::Deref for Context {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

impl Context {
    pub fn open(home: Home, front_end: FrontEnd, functions: Vec<Tool>) -> Result<Self> {
        Self::with_store(home, front_end, functions, Home::open_database)
    }

    pub fn with_store(
        home: Home,
        front_end: FrontEnd,
        functions: Vec<Tool>,
        open_store: fn(&Home) -> Result<Store>,
    ) -> Result<Self> {
        let in_use = home.enter()?;
        let (shop, secrets) = (Shop::at(home.shop()), Arc::<Secrets>::default());
        crate::logs::conceal(&secrets);
        let (named_secrets, updates) = (Arc::new(NamedSecrets::new(secrets.clone())), Arc::<Updates>::default());
        let (store, vault) = (Arc::new(open_store(&home)?), Vault(Some(named_secrets.clone())));
        let functions = shop.tools().into_iter().chain(memory::tools(None)).chain(functions).collect();
        let shared = Shared {
            home_store: store.clone(),
            config_file: ConfigFile::open(home.clone(), functions, vault)?,
            keys: Keys::new(secrets.clone(), named_secrets.clone()),
            servers: Pool::new(updates.clone(), secrets.clone()),
            meaning: Meaning::new(ModelFiles::under(&home.models())),
            exporter: Exporter::default(),
            jobs: Jobs::default(),
            policy_log: PolicyLog::default(),
            client: OnceLock::new(),
            named_secrets,
            home,
            front_end,
            secrets,
            shop,
            _in_use: in_use,
        };
        let (drivers, folds) = Default::default();
        Ok(Self { store, updates, drivers, folds, trial: None, shared: shared.into() })
    }

    pub fn for_trial(&self, config: Config, stand_ins: Arc<StandIns>) -> Result<Self> {
        let (store, trial) = (Store::scratch()?.into(), Some((config.into(), stand_ins)));
        let (updates, drivers, folds) = Default::default();
        Ok(Self { store, updates, drivers, folds, trial, shared: self.shared.clone() })
    }

    /// Today's config. Its secrets are known from here on, before anything that could echo them is run.
    pub fn config(&self) -> Result<Arc<Config>> {
        if let Some((config, _)) = &self.trial {
            return Ok(config.clone());
        }
        let config = self.config_file.current().map_err(|error| self.clean(error))?;
        self.secrets.learn(config.secrets.iter().map(String::as_str));
        self.named_secrets.expect(&config.secret_names);
        Ok(config)
    }

    /// Makes each secret known that can be, for work that must go on whatever the state of the config.
    pub async fn learn_secrets(&self) {
        let _ = self.config();
        self.named_secrets.learn_all().await;
    }

    /// Built on first use, to keep certificates off the start-up path.
    pub fn client(&self) -> Result<&Client> {
        self.client.get_or_init(Client::new).as_ref().map_err(Clone::clone)
    }

    /// Writes, and tells the listeners.
    pub fn write<T>(&self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let output = self.store.write(durability, work)?;
        if durability != Durability::WithNext {
            self.updates.send(Update::Log);
        }
        Ok(output)
    }

    /// For what this thread has written `WithNext`.
    pub fn commit(&self) -> Result<()> {
        if self.store.commit()? {
            self.updates.send(Update::Log);
        }
        Ok(())
    }

    /// For an error that is shown without passing through the journal.
    pub fn clean(&self, error: Error) -> Error {
        error.code.because(self.secrets.redactor().text(&error.message))
    }
}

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
use crate::memory::{self, Meaning};
use crate::secrets::{Keys, NamedSecrets, Secrets};
use crate::toolbox::Pool;
use crate::updates::Updates;

pub struct Context {
    pub home: Home,
    pub front_end: FrontEnd,
    pub store: Store,
    pub config_file: ConfigFile,
    pub secrets: Arc<Secrets>,
    pub keys: Keys,
    pub shop: Shop,
    pub named_secrets: Arc<NamedSecrets>,
    pub servers: Pool,
    pub meaning: Meaning,
    pub updates: Arc<Updates>,
    pub drivers: Drivers,
    client: OnceLock<Result<Client>>,
}

impl Context {
    pub fn open(home: Home, front_end: FrontEnd, functions: Vec<Tool>) -> Result<Self> {
        let (shop, secrets) = (Shop::at(home.shop()), Arc::<Secrets>::default());
        let (named_secrets, updates) = (Arc::new(NamedSecrets::new(secrets.clone())), Arc::<Updates>::default());
        let vault = Vault(Some(named_secrets.clone()));
        Ok(Self {
            store: Store::open(&home.database())?,
            config_file: ConfigFile::open(
                home.clone(),
                shop.tools().into_iter().chain(memory::tools(None)).chain(functions).collect(),
                vault.clone(),
            )?,
            keys: Keys::new(secrets.clone(), vault),
            servers: Pool::new(updates.clone(), secrets.clone()),
            meaning: Meaning::new(ModelFiles::under(&home.models())),
            named_secrets,
            updates,
            drivers: Drivers::default(),
            client: OnceLock::new(),
            home,
            front_end,
            secrets,
            shop,
        })
    }

    /// Today's config. Its secrets are known from here on, before anything that could echo them is run.
    pub fn config(&self) -> Result<Arc<Config>> {
        let config = self.config_file.current().map_err(|error| self.clean(error))?;
        self.secrets.learn(config.secrets.iter().map(String::as_str));
        Ok(config)
    }

    /// Built on first use, to keep certificates off the start-up path.
    pub fn client(&self) -> Result<&Client> {
        self.client.get_or_init(Client::new).as_ref().map_err(Clone::clone)
    }

    /// Writes, and tells the listeners.
    pub fn write<T>(&self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.store.write(durability, work).inspect(|_| self.updates.send(Update::Log))
    }

    /// For an error that is shown without passing through the journal.
    pub fn clean(&self, error: Error) -> Error {
        error.code.because(self.secrets.redactor().text(&error.message))
    }
}

//! Saving, listing and running test cases.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_files::NewFile;
use countersign_store::file_error;
use countersign_types::view::{Case, CaseFile, Suite, SuiteReport, Update, Variant};
use countersign_types::{ErrorCode, Result, SessionId};
use futures::{StreamExt, TryStreamExt, stream};

use super::Workbench;
use super::trials::recording;
use crate::cases::{self, Slip, TeamTools};

const MAX_REPEATS: u32 = 100;
const MAX_RUNS: usize = 10_000;
/// More would meet providers' rate limits, and would queue on a local server and so spoil the times.
const RUNS_AT_ONCE: usize = 2;

impl Workbench {
    /// What a session suggests as a case, for a person to correct.
    pub async fn draft_case(&self, session: &SessionId) -> Result<Case> {
        let (turns, whole) = self.recorded(session)?;
        let case = cases::draft(&turns, |call| recording(call, &whole, call.result().unwrap_or(&call.detail)))?;
        self.redactor_for_sharing().await.data(case)
    }

    /// As its file would read.
    pub fn case_text(&self, case: &Case) -> String {
        self.context.secrets.redactor().text(&cases::text(case)).into()
    }

    /// Saves it in the home's folder `cases`. Without `replace`, a name that is taken is refused.
    pub fn save_case(&self, name: &str, case: &Case, replace: bool) -> Result<CaseFile> {
        let refuse = |why| ErrorCode::Usage.because(format!("The case was not saved: {why}."));
        cases::check(case).map_err(refuse)?;
        // Where the config is broken or lacks the agent, the run will say so.
        if let Ok(tools) = self.context.config().and_then(|config| TeamTools::in_config(&config, &case.agent))
            && let Some(slip) = tools.check(case).map_err(refuse)?.first()
        {
            return Err(refuse(must_not_mistake(slip)));
        }
        let (folder, path) = (self.context.home.cases(), self.case_path(name)?);
        let save = || {
            std::fs::create_dir_all(&folder)?;
            let mut draft = NewFile::in_folder(path.parent().unwrap_or(&folder))?;
            draft.file().write_all(self.case_text(case).as_bytes())?;
            if replace { draft.save_over(&path) } else { draft.save_as(&path) }
        };
        save().map(|()| self.case_file(&path)).map_err(|error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                ErrorCode::Conflict.because(format!("There is a case named {name} already."))
            }
            _ => file_error(&path, error),
        })
    }

    /// By name.
    pub fn cases(&self) -> Result<Vec<CaseFile>> {
        let folder = self.context.home.cases();
        let paths = if folder.is_dir() { cases::find(&folder)? } else { vec![] };
        Ok(paths.iter().map(|it| self.case_file(it)).collect())
    }

    pub fn delete_case(&self, name: &str) -> Result<()> {
        let file = self.cases()?.into_iter().find(|it| it.name == name);
        let path = PathBuf::from(
            file.ok_or_else(|| ErrorCode::NotFound.because(format!("There is no case named {name}.")))?.path,
        );
        std::fs::remove_file(&path).map_err(|it| file_error(&path, it))
    }

    /// Each case is read and checked before any model is asked. `job` is as for [`Self::replay`].
    pub async fn run_suite(&self, job: &str, Suite { paths, models, repeats }: Suite) -> Result<SuiteReport> {
        let (config, refuse) = (self.context.config()?, |why: String| Err(ErrorCode::Usage.because(why)));
        let mut files = if paths.is_empty() { self.cases()? } else { vec![] };
        for path in &paths {
            files.extend(cases::find(Path::new(path))?.iter().map(|it| self.case_file(it)));
        }
        if files.is_empty() {
            let home = self.context.home.cases().display().to_string();
            return refuse(format!("There is no case in {}.", if paths.is_empty() { home } else { paths.join(", ") }));
        } else if !(1..=MAX_REPEATS).contains(&repeats)
            || files.len() * models.len().max(1) * repeats as usize > MAX_RUNS
        {
            return refuse(format!("A suite has from 1 to {MAX_REPEATS} repeats, and up to {MAX_RUNS} runs in all."));
        }
        let (mut planned, mut notes, mut teams) = (vec![], vec![], HashMap::new());
        for CaseFile { name, case, problem, .. } in files {
            let case = Arc::new(problem.map_or(Ok(case.unwrap_or_default()), Err)?);
            if !teams.contains_key(&case.agent) {
                let tools = TeamTools::with_servers(&self.context, &config, &case.agent).await;
                teams.insert(case.agent.clone(), tools.map_err(|it| it.code.because(format!("{name}: {it}")))?);
            }
            let slips = match teams[&case.agent].check(&case) {
                Ok(slips) => Arc::new(slips),
                Err(why) => return refuse(format!("{name}: {why}.")),
            };
            for slip in slips.iter() {
                // Earlier versions saved a chat's invalid calls as `must_not`, and always with this limit.
                if case.max_invalid_calls != Some(0) {
                    return refuse(format!("{name}: {}.", must_not_mistake(slip)));
                }
                notes.push(format!("{name}: in must_not, {}. Correct or remove it.", slip.why));
            }
            if case.must.is_empty() && case.must_not.is_empty() {
                notes.push(format!("{name}: it has no must or must_not, so any answer without a call passes."));
            }
            for model in
                if models.is_empty() { vec![config.agent(&case.agent)?.model_choice()] } else { models.clone() }
            {
                config.varied(&Variant {
                    agent: case.agent.clone(),
                    model: Some(model.clone()),
                    ..Variant::default()
                })?;
                planned.extend(
                    (1..=repeats).map(|repeat| (name.clone(), case.clone(), slips.clone(), model.clone(), repeat)),
                );
            }
        }

        let (cancel, total, mut runs) = (self.context.jobs.begin(job), planned.len() as u32, vec![]);
        let context = self.context.clone();
        let run = move |(name, case, slips, model, repeat): (String, Arc<Case>, Arc<Vec<Slip>>, _, _)| {
            let context = context.clone();
            async move { cases::run(&context, &name, &case, &slips, model, repeat).await }
        };
        let mut ended = stream::iter(planned).map(run).buffered(RUNS_AT_ONCE).boxed();
        loop {
            self.context.updates.send(Update::Job { job: job.into(), done: runs.len() as u32, total });
            let Some(run) = cancel.run_until_cancelled(ended.try_next()).await.transpose()?.flatten() else { break };
            runs.push(run);
        }
        Ok(SuiteReport { models: cases::scores(&runs), is_cancelled: runs.len() < total as usize, notes, runs })
    }

    fn case_path(&self, name: &str) -> Result<PathBuf> {
        // One that is there keeps its file, however that is named and in whichever folder it is.
        if let Some(file) = self.cases()?.into_iter().find(|it| it.name == name) {
            return Ok(file.path.into());
        }
        let (name, is_plain) = (name.trim(), |it: char| it.is_alphanumeric() || " -_".contains(it));
        if name.is_empty() || name.len() > 100 || !name.chars().all(is_plain) {
            return Err(ErrorCode::Usage.because("A case's name has up to 100 letters, digits, spaces, - and _."));
        }
        Ok(self.context.home.cases().join(format!("{name}.toml")))
    }

    fn case_file(&self, path: &Path) -> CaseFile {
        let name =
            path.strip_prefix(self.context.home.cases()).unwrap_or(path).with_extension("").display().to_string();
        let read = cases::read(path)
            .and_then(|case| self.context.secrets.redactor().data(case))
            .map_err(|it| self.context.clean(it));
        CaseFile { name, path: path.display().to_string(), problem: read.clone().err(), case: read.ok() }
    }
}

fn must_not_mistake(slip: &Slip) -> String {
    format!("in must_not, {}. To forbid invalid calls, set max_invalid_calls = 0", slip.why)
}

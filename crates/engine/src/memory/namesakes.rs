//! Tells a newer version of a document from another document of the same name.

use std::path::Path;

use countersign_store::Tx;
use countersign_types::view::{DocumentRow, Namesake};
use countersign_types::{ErrorCode, Result};

pub struct NewDocument<'a> {
    pub name: &'a str,
    pub path: Option<&'a str>,
    /// Each with its place in the file.
    pub passages: &'a [(String, String)],
}

pub enum Place {
    New { name: String },
    Of(DocumentRow),
}

impl NewDocument<'_> {
    pub fn place(&self, tx: &Tx, agent: &str, namesake: &Namesake) -> Result<Place> {
        let documents = tx.documents(agent)?;
        let named = |name: &str| documents.iter().find(|it| it.name == name);
        if let Namesake::ReplaceNamed { name } = namesake {
            let missing = || ErrorCode::NotFound.because(format!("{agent} has no document named {name:?}."));
            return Ok(Place::Of(named(name).ok_or_else(missing)?.clone()));
        }
        if let Some(older) = documents.iter().find(|it| it.path.is_some() && it.path.as_deref() == self.path) {
            return Ok(Place::Of(older.clone()));
        }
        let Some(other) = named(self.name) else { return Ok(Place::New { name: self.name.into() }) };
        // Two files that are known to be two stay two, since either may change later.
        if other.path.is_none() && tx.document_text(other.id)?.iter().eq(self.passages.iter().map(|(_, text)| text)) {
            return Ok(Place::Of(other.clone()));
        }
        match namesake {
            Namesake::Refuse => {
                Err(ErrorCode::Conflict.because(format!("There is a document named {} already.", self.name)))
            }
            Namesake::KeepBoth => {
                Ok(Place::New { name: self.other_names().find(|it| named(it).is_none()).unwrap_or_default() })
            }
            Namesake::Replace | Namesake::ReplaceNamed { .. } => Ok(Place::Of(other.clone())),
        }
    }

    /// The name is what a model cites, and its folder says more than a number does.
    fn other_names(&self) -> impl Iterator<Item = String> {
        let folder = self.path.and_then(|it| Path::new(it).parent()?.file_name());
        let with_folder = folder.map(|folder| format!("{}/{}", folder.display(), self.name));
        let (stem, ending) = self.name.split_at(self.name.rfind('.').unwrap_or(self.name.len()));
        with_folder.into_iter().chain((2..).map(move |number| format!("{stem} ({number}){ending}")))
    }
}

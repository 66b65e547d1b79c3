//! Tells a newer version of a document from another document of the same name.

use std::path::Path;

use countersign_protocol::OnNameConflict;
use countersign_store::Tx;
use countersign_types::{DocumentRow, ErrorCode, Result};

pub struct NewDocument<'a> {
    pub name: &'a str,
    pub path: Option<&'a str>,
    /// The document's passages, each as its place in the file and its text.
    pub passages: &'a [(String, String)],
}

pub enum Destination {
    New { name: String },
    Of(DocumentRow),
}

impl NewDocument<'_> {
    pub fn place(&self, tx: &Tx, agent: &str, conflict: &OnNameConflict) -> Result<Destination> {
        let documents = tx.documents(agent)?;
        let named = |name: &str| documents.iter().find(|it| it.name == name);
        if let OnNameConflict::ReplaceNamed { name } = conflict {
            let missing = || ErrorCode::NotFound.because(format!("{agent} has no document named {name:?}."));
            return Ok(Destination::Of(named(name).ok_or_else(missing)?.clone()));
        }
        if let Some(older) = documents.iter().find(|it| it.path.is_some() && it.path.as_deref() == self.path) {
            return Ok(Destination::Of(older.clone()));
        }
        let Some(other) = named(self.name) else { return Ok(Destination::New { name: self.name.into() }) };
        // Equal text makes it the same document only if the old path is unknown. Two known files may differ later.
        if other.path.is_none() && tx.document_text(other.id)?.iter().eq(self.passages.iter().map(|(_, text)| text)) {
            return Ok(Destination::Of(other.clone()));
        }
        match conflict {
            OnNameConflict::Refuse => {
                Err(ErrorCode::Conflict.because(format!("There is a document named {} already.", self.name)))
            }
            OnNameConflict::KeepBoth => {
                Ok(Destination::New { name: self.other_names().find(|it| named(it).is_none()).unwrap_or_default() })
            }
            OnNameConflict::Replace | OnNameConflict::ReplaceNamed { .. } => Ok(Destination::Of(other.clone())),
        }
    }

    /// Lists other names to try. The name with its folder comes first, since it tells a model more than a number.
    fn other_names(&self) -> impl Iterator<Item = String> {
        let folder = self.path.and_then(|it| Path::new(it).parent()?.file_name());
        let with_folder = folder.map(|folder| format!("{}/{}", folder.display(), self.name));
        let (stem, ending) = self.name.split_at(self.name.rfind('.').unwrap_or(self.name.len()));
        with_folder.into_iter().chain((2..).map(move |number| format!("{stem} ({number}){ending}")))
    }
}

use serde::Serialize;
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, Table, TableLike};

/// The config's text, open for changes that leave the rest of it as it was typed.
pub struct Edit(pub(super) DocumentMut);

impl Edit {
    pub fn blank() -> Self {
        Self(DocumentMut::new())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// Makes the table at `path` hold `new`. A key that has the same value in `old` stays as it was typed.
    pub fn put(&mut self, path: &[&str], old: &serde_json::Value, new: &serde_json::Value) {
        for key in old.as_object().into_iter().flat_map(|it| it.keys()).filter(|key| new.get(key).is_none()) {
            self.remove(path, key);
        }
        for (key, value) in new.as_object().into_iter().flatten().filter(|(key, value)| old.get(key) != Some(value)) {
            self.set(path, key, value);
        }
    }

    /// Sets `key` in the table at `path`. `None` removes it.
    pub fn set(&mut self, path: &[&str], key: &str, value: impl Serialize) {
        let Ok(mut value) = value.serialize(ValueSerializer::new()) else { return self.remove(path, key) };
        let Some(table) = self.table(path) else { return };
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => drop(table.insert(key, value.into())),
        }
    }

    pub fn remove(&mut self, path: &[&str], key: &str) {
        if self.has(path, key)
            && let Some(table) = self.table(path)
        {
            table.remove(key);
        }
    }

    pub fn has(&self, path: &[&str], key: &str) -> bool {
        path.iter().chain([&key]).try_fold(self.0.as_item(), |item, name| item.get(name)).is_some()
    }

    /// Makes what is missing of it.
    fn table(&mut self, path: &[&str]) -> Option<&mut dyn TableLike> {
        let table = path.iter().try_fold(self.0.as_item_mut(), |item, name| {
            let mut new = Table::new();
            new.set_implicit(true);
            let new = if item.is_inline_table() { new.into_inline_table().into() } else { new.into() };
            Some(item.as_table_like_mut()?.entry(name).or_insert(new))
        });
        table?.as_table_like_mut()
    }
}

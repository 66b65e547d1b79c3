//! Lists that can grow without bound are read a page at a time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Which part of a list to read.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct PageRequest {
    /// How many items to skip.
    pub offset: u32,
    /// The most items to return.
    pub limit: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The offset of the next page, if there is one.
    pub next: Option<u32>,
}

impl PageRequest {
    /// The whole list at once, as a command prints it.
    pub const ALL: Self = Self { offset: 0, limit: u32::MAX };

    /// How many items to fetch from `offset` on. The one extra item shows whether there is a next page.
    pub fn fetch_limit(self) -> u32 {
        self.limit.saturating_add(1)
    }

    /// Makes the page from up to `fetch_limit` items that were fetched from `offset` on.
    pub fn of_fetched<T>(self, mut items: Vec<T>) -> Page<T> {
        let has_more = items.len() > self.limit as usize;
        items.truncate(self.limit as usize);
        Page { items, next: has_more.then(|| self.offset.saturating_add(self.limit)) }
    }

    /// Cuts the page out of the whole list.
    pub fn of_all<T>(self, all: Vec<T>) -> Page<T> {
        self.of_fetched(all.into_iter().skip(self.offset as usize).take(self.fetch_limit() as usize).collect())
    }
}

impl<T> Page<T> {
    /// Makes each item of the page into another, and stops at the first error.
    pub fn try_map<U, E>(self, convert: impl FnMut(T) -> Result<U, E>) -> Result<Page<U>, E> {
        Ok(Page { items: self.items.into_iter().map(convert).collect::<Result<_, _>>()?, next: self.next })
    }
}

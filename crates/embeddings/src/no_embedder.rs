//! Takes the place of `embedder` in a build without the feature `model`.

use countersign_types::Result;

use crate::files::{ModelFiles, not_built};
use crate::vector::Vector;

pub enum Embedder {}

impl Embedder {
    pub fn load(_: &ModelFiles) -> Result<Self> {
        Err(not_built())
    }

    pub fn embed(&self, _: &str) -> Result<Vector> {
        match *self {}
    }
}

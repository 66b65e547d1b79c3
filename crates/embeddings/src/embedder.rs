use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use countersign_types::{Error, ErrorCode, Result};
use tokenizers::{Tokenizer, TruncationParams};

use crate::files::{CONFIG, TOKENIZER, WEIGHTS};
use crate::{MODEL_NAME, ModelFiles, Vector};

/// The model is designed for texts of up to this many tokens. A longer text is truncated.
const MAX_TOKENS: usize = 256;

/// An `Embedder` holds the model in memory. Both loading it and using it block.
pub struct Embedder {
    model: BertModel,
    tokenizer: Tokenizer,
}

type BoxError = Box<dyn std::error::Error + Send + Sync>;

impl Embedder {
    pub fn load(files: &ModelFiles) -> Result<Self> {
        let load = || -> Result<_, BoxError> {
            let config = serde_json::from_slice(&std::fs::read(files.path(&CONFIG))?)?;
            let weights = std::fs::read(files.path(&WEIGHTS))?;
            let model =
                BertModel::load(VarBuilder::from_buffered_safetensors(weights, DType::F32, &Device::Cpu)?, &config)?;
            let mut tokenizer = Tokenizer::from_file(files.path(&TOKENIZER))?;
            let truncation = TruncationParams { max_length: MAX_TOKENS, ..Default::default() };
            tokenizer.with_padding(None).with_truncation(Some(truncation))?;
            Ok(Self { model, tokenizer })
        };
        load().map_err(unusable)
    }

    /// Returns the text's vector, which is the mean of the model's output for its tokens.
    pub fn embed(&self, text: &str) -> Result<Vector> {
        let embed = || -> Result<_, BoxError> {
            let tokens = Tensor::new(self.tokenizer.encode(text, true)?.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
            let mean =
                self.model.forward(&tokens, &tokens.zeros_like()?, None)?.squeeze(0)?.mean(0)?.to_vec1::<f32>()?;
            Ok(Vector::from_components(mean.as_slice().try_into()?))
        };
        embed().map_err(unusable)
    }
}

fn unusable(failure: BoxError) -> Error {
    ErrorCode::Storage.because(format!("The model {MODEL_NAME} cannot be used ({failure}). Download it again."))
}

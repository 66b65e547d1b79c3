use crate::Endpoint;

/// How a server departs from its format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quirks {
    pub output_limit_field: &'static str,
    pub stream_options: bool,
    pub tool_choice: bool,
    /// Call ids are nine letters and digits, and no user message comes straight after a result.
    pub mistral_history: bool,
    pub reasoning_echo: ReasoningEcho,
    /// Every step's first call needs a Gemini thought signature.
    pub signed_calls: bool,
    pub prompt_cache_key: bool,
    pub web_search: bool,
    /// An answer can be held to a schema, and not only to JSON.
    pub answer_schema: bool,
    pub answer_format_with_tools: bool,
    /// A path that needs the key, where the list of models does not.
    pub key_check: Option<&'static [&'static str]>,
}

/// Which assistant messages carry their reasoning text back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReasoningEcho {
    Never,
    /// Those that this server made, under the name that it used.
    AsSent,
    Always,
}

impl Quirks {
    pub const NONE: Self = Self {
        output_limit_field: "max_tokens",
        stream_options: true,
        tool_choice: true,
        mistral_history: false,
        reasoning_echo: ReasoningEcho::AsSent,
        signed_calls: false,
        prompt_cache_key: false,
        web_search: false,
        answer_schema: true,
        answer_format_with_tools: false,
        key_check: None,
    };

    pub fn of(endpoint: &Endpoint) -> Self {
        let preset = endpoint.preset.filter(|it| it.format == endpoint.format);
        let mut quirks = preset.map_or(Self::NONE, |it| it.quirks);
        // These vendors' Chat endpoints have no preset, since another format serves them better.
        let host = endpoint.base_url.host_str().unwrap_or_default();
        if host == "api.openai.com" || host.ends_with(".openai.azure.com") {
            quirks.output_limit_field = "max_completion_tokens";
            quirks.answer_format_with_tools = true;
        }
        quirks.signed_calls |= host == "generativelanguage.googleapis.com";
        quirks
    }

    /// Mistral's rules are in its models' chat templates, and so follow them to other servers.
    pub fn for_model(mut self, model: &str) -> Self {
        const FAMILIES: [&str; 7] =
            ["mistral", "mixtral", "ministral", "magistral", "devstral", "codestral", "pixtral"];
        let model = model.to_ascii_lowercase();
        self.mistral_history |= FAMILIES.iter().any(|it| model.contains(it));
        self
    }
}

use countersign_providers::{cost, known_price, preset};
use countersign_types::{Price, Usage};

#[test]
fn a_price_is_known_only_for_the_exact_model_at_its_own_provider() {
    assert!(known_price(preset("openai"), "gpt-5.4").is_some());
    for (provider, model) in [("openai", "gpt-5.4-turbo"), ("openai", "gpt-5."), ("ollama", "gpt-5.4"), ("", "gpt-5.4")]
    {
        assert_eq!(known_price(preset(provider), model), None);
    }
}

#[test]
fn cached_tokens_are_priced_as_such() {
    let million = 1_000_000;
    let usage = Usage {
        input_tokens: 7 * million,
        cached_tokens: 4 * million,
        cache_write_tokens: 2 * million,
        output_tokens: million,
        ..Usage::default()
    };
    let flat = Price { input: 2.0, output: 10.0, cached_input: None, cache_write: None };
    assert_eq!(cost(&usage, &flat), 24.0);
    assert_eq!(cost(&usage, &Price { cached_input: Some(0.25), cache_write: Some(2.5), ..flat }), 18.0);
}

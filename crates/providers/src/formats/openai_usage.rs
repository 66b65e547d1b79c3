use countersign_types::Usage;

use crate::json::Fields;

const XAI_TICKS_PER_DOLLAR: f64 = 1e10;

/// Reads token usage in either of OpenAI's formats, which differ only in their names for input and output.
pub fn read(usage: &Fields, input: &str, output: &str) -> Option<Usage> {
    if usage.is_empty() {
        return None;
    }
    let input_tokens: u64 = usage.get(input)?;
    let mut output_tokens = usage.count(output);
    let cache = usage.object(&format!("{input}_details"));
    let reasoning = usage.object(&format!("{output}_details")).count("reasoning_tokens");
    // xAI and Gemini leave reasoning out of the output count, but include it in the total.
    let beside = usage.count("total_tokens").saturating_sub(input_tokens.saturating_add(output_tokens));
    output_tokens += beside;
    // If the user brings their own key to OpenRouter, `cost` is only its fee, so we add the upstream cost.
    let upstream = usage.get("is_byok") == Some(true);
    let upstream = upstream.then(|| usage.object("cost_details").get::<f64>("upstream_inference_cost")).flatten();
    let charged = usage.get::<f64>("cost").map(|it| it + upstream.unwrap_or(0.0));
    Some(Usage {
        input_tokens,
        output_tokens,
        cached_tokens: cache.count("cached_tokens").max(usage.count("prompt_cache_hit_tokens")),
        cache_write_tokens: cache.count("cache_write_tokens"),
        reasoning_tokens: reasoning.max(usage.count("reasoning_tokens")).max(beside),
        reported_usd: charged.or(usage.get::<f64>("cost_in_usd_ticks").map(|it| it / XAI_TICKS_PER_DOLLAR)),
    })
}

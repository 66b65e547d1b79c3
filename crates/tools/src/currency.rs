//! Recognises currencies by their ISO 4217 codes, their signs and their names.

/// This list omits codes that are also words or names, such as ALL, TRY and BOB. Those count as currencies only in an
/// argument whose name says so.
const CODES: &str = "AED AFN AMD ANG AOA ARS AUD AWG AZN BBD BDT BGN BHD BIF BMD BND BRL BSD BTN BWP BYN BZD CAD CDF CHF \
    CLP CNY CRC CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS INR \
    IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MDL MGA MKD MMK MNT MRU MUR MVR \
    MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PGK PKR PLN PYG QAR RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SRD \
    SSP STN SYP SZL THB TJS TMT TND TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW";

/// A sign that several currencies share is listed under the currency that it most often means.
const SPELLINGS: [(&str, &[&str]); 16] = [
    ("USD", &["$", "dollar", "dollars", "美元"]),
    ("EUR", &["€", "euro", "euros"]),
    ("GBP", &["£", "pound", "pounds"]),
    ("JPY", &["¥", "￥", "yen", "円"]),
    ("CNY", &["¥", "￥", "yuan", "rmb", "元"]),
    ("INR", &["₹", "rupee", "rupees"]),
    ("KRW", &["₩", "원"]),
    ("CHF", &["francs", "franken"]),
    ("CAD", &["c$", "ca$"]),
    ("AUD", &["a$", "au$"]),
    ("BRL", &["r$", "reais"]),
    ("PLN", &["zł"]),
    ("CZK", &["kč"]),
    ("TRY", &["₺", "lira"]),
    ("RUB", &["₽", "руб"]),
    ("ILS", &["₪", "shekels"]),
];

pub fn is_currency_code(text: &str) -> bool {
    text.len() == 3 && CODES.split(' ').any(|code| code.eq_ignore_ascii_case(text))
}

/// Returns whether an argument holds a currency code, judging by its name or by its value.
pub fn is_currency(name: &str, value: &str) -> bool {
    let is_named = ["currency", "ccy"].iter().any(|it| name.to_lowercase().contains(it));
    let is_three_letters = value.len() == 3 && value.bytes().all(|it| it.is_ascii_alphabetic());
    is_three_letters && (is_named || (is_currency_code(value) && value.bytes().all(|it| it.is_ascii_uppercase())))
}

/// Returns the signs and names of the currency with this code, in lower case.
pub fn other_spellings(code: &str) -> &'static [&'static str] {
    SPELLINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(code)).map_or(&[], |(_, spellings)| spellings)
}

/// Returns the code of the currency that a sign or a word stands for.
pub fn currency_spelt(text: &str) -> Option<&'static str> {
    SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&&*text.to_lowercase())).map(|(code, _)| *code)
}

pub fn is_currency_sign(it: char) -> bool {
    matches!(it, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}')
}

//! Finds where each of a call's values came from, and which came from nowhere.

mod boundary;
mod finder;
pub(crate) mod numbers;
mod paths;
mod readable;
mod search;
mod wanted;

use countersign_types::{Grounding, Level, Origin, Place, shorten};
use search::{Finding, search};
use serde_json::Value;
use wanted::{MAX_PROSE_BYTES, Sought, Wanted};

/// A text in which a value counts as found.
#[derive(Clone)]
pub struct Passage<'a> {
    pub place: Place,
    pub text: &'a str,
    /// The arguments of the call that this is the result of. What it only repeats of them does not count.
    pub echo_of: Option<&'a str>,
}

/// One origin for each argument that must come from somewhere, and for each other that is found. `passages` come newest first.
pub fn trace<'a>(arguments: &Value, passages: impl IntoIterator<Item = Passage<'a>>) -> Vec<Origin> {
    let (sought, passages) = (wanted::collect(arguments), Vec::from_iter(passages));
    let mut findings = search(&sought.iter().map(|it| &it.wanted).collect::<Vec<_>>(), &passages);
    find_joined_paths(&sought, &mut findings, &passages);

    let mut origins: Vec<_> = sought.into_iter().zip(findings).filter_map(origin).collect();
    // The parts of one argument share its pointer, which gets the worst of their findings.
    origins.dedup_by(|later, first| {
        let is_same_argument = later.pointer == first.pointer;
        if is_same_argument && (later.grounding, later.level) > (first.grounding, first.level) {
            std::mem::swap(later, first);
        }
        is_same_argument
    });
    origins
}

fn find_joined_paths(sought: &[Sought], findings: &mut [Finding], passages: &[Passage]) {
    let mut missing = vec![];
    for (sought, finding) in sought.iter().zip(findings) {
        match sought.wanted {
            Wanted::Text(path) if finding.grounding == Grounding::Nowhere && paths::may_be_joined(path) => {
                missing.push((path, finding));
            }
            _ => {}
        }
    }
    if !missing.is_empty() {
        let joined = paths::find_joined(&missing.iter().map(|(path, _)| *path).collect::<Vec<_>>(), passages);
        for ((_, finding), joined) in missing.into_iter().zip(joined) {
            joined.into_iter().for_each(|it| *finding = it);
        }
    }
}

fn origin((sought, Finding { grounding, sources }): (Sought, Finding)) -> Option<Origin> {
    let level = if grounding == Grounding::Nowhere { sought.if_missing? } else { Level::Warning };
    let part = sought.part.filter(|_| grounding != Grounding::Found).map(|it| shorten(it, MAX_PROSE_BYTES).into());
    Some(Origin { pointer: sought.pointer, grounding, level, part, sources })
}

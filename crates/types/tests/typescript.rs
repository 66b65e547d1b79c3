//! Keeps the window's types equal to these. `UPDATE_TYPES=1 cargo test --workspace --test typescript` writes them.

use std::collections::BTreeMap;

use countersign_types::view::*;
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            self.1.insert(T::ident(&self.0), declaration);
            T::visit_dependencies(self);
        }
    }
}

macro_rules! declare {
    ($($root:ty),*) => {{
        let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        $(all.visit::<$root>();)*
        all.1.into_values().collect::<Vec<_>>().join("\n")
    }};
}

#[test]
fn the_windows_types_are_current() {
    let declarations = declare!(
        Update,
        Draft,
        Turns,
        SessionPage,
        WireView,
        PendingCall,
        CallDetail,
        Overview,
        ProviderDraft,
        KeyStatus,
        Connection,
        ToolCheck,
        PriceRow,
        Order,
        AuditFilter,
        AuditPage,
        AuditCheck,
        AuditFormat,
        Exported,
        Restored,
        Checkup,
        Catalog,
        Definition,
        Entry,
        EntryFault,
        Saved,
        Import,
        ImportPreview,
        ToolFromCurl,
        EditPreview,
        ContextView,
        MemoryOverview,
        DocumentRow,
        Namesake,
        ListedSession,
        Recalled,
        SearchHit,
        Remains,
        SessionFormat,
        TurnTrace,
        RequestDiff,
        TelemetryView,
        Insights,
        InsightFilter,
        InsightRows,
        Variant,
        Sample,
        Replay,
        CaseFile,
        Suite,
        SuiteReport
    );
    let expected = format!("// Generated from the crate countersign-types by its test `typescript`.\n\n{declarations}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/backend/types.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "run this test again with UPDATE_TYPES=1");
}

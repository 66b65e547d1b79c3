//! `countersign audit`.

use std::io::{self, BufWriter};
use std::process::ExitCode;

use countersign_protocol::{AuditFilter, AuditFormat};
use countersign_types::Result;
use countersign_workbench::Workbench;

use crate::args::AuditAction;
use crate::terminal::{err, out};

pub fn run(bench: &Workbench, json: bool, action: AuditAction) -> Result<ExitCode> {
    match action {
        AuditAction::Export { csv, tool, text } => {
            let filter = AuditFilter { tool, text, ..AuditFilter::default() };
            if json {
                let mut lines = vec![];
                bench.write_audit(&filter, AuditFormat::Jsonl, &mut lines)?;
                out(&format!("[{}]\n", String::from_utf8_lossy(&lines).trim_end().replace('\n', ",")));
            } else {
                let format = if csv { AuditFormat::Csv } else { AuditFormat::Jsonl };
                if bench.write_audit(&filter, format, &mut BufWriter::new(io::stdout().lock()))? == 0 {
                    err("No entry matches.\n");
                }
            }
            bench
                .verify_audit(None)?
                .problem
                .iter()
                .for_each(|problem| err(&format!("countersign: The chain does not hold. {problem}\n")));
            Ok(ExitCode::SUCCESS)
        }
        AuditAction::Verify { hash } => {
            let check = bench.verify_audit(hash.as_deref())?;
            match (&check.problem, &check.newest_hash) {
                _ if json => out(&format!("{}\n", serde_json::json!(check))),
                (None, Some(hash)) => {
                    out(&format!("The chain of {} entries holds. Its newest hash is\n{hash}\n", check.entries))
                }
                (None, None) => out("The audit log is empty.\n"),
                (Some(_), _) => {}
            }
            if check.ok && hash.is_some() && !json {
                out("The hash that you kept is part of it.\n");
            }
            check
                .problem
                .iter()
                .for_each(|problem| err(&format!("countersign: The audit log does not hold. {problem}\n")));
            Ok(if check.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
    }
}

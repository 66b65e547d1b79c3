//! Maintains the full-text index of all sessions.

use std::collections::HashMap;
use std::ops::ControlFlow;

use countersign_types::{CallId, Fragment, HitKind, Record, Result, SearchHit, Seq, SessionId};
use rusqlite::params;

use crate::events::record;
use crate::{Tx, id_column, json_column, to_json, words};

/// The time to make an excerpt grows with the square of a text's matches, so a long text is indexed in pieces.
const PIECE_BYTES: usize = 8 << 10;

impl Tx<'_> {
    /// Returns the oldest events that are not indexed yet, from all sessions.
    pub fn unindexed_events(&self, limit: u32) -> Result<Vec<(SessionId, Record)>> {
        let sql = "SELECT seq, run, turn, at, data, session FROM events
                   WHERE seq > (SELECT seq FROM search_reach) ORDER BY seq LIMIT ?";
        self.rows(sql, [limit], |row| Ok((id_column(row, 5)?, record(row)?)))
    }

    pub fn set_search_indexed_through(&self, seq: Seq) -> Result<()> {
        self.execute("UPDATE search_reach SET seq = ?", [seq]).map(drop)
    }

    pub fn index_text(
        &self,
        session: &SessionId,
        of: &Record,
        kind: HitKind,
        call: Option<&CallId>,
        text: &str,
    ) -> Result<()> {
        let sql = "INSERT INTO search_entries (session, turn, at, kind, call, words) VALUES (?, ?, ?, ?, ?, ?)";
        let mut rest = text.trim();
        while !rest.is_empty() {
            let most = &rest[..rest.floor_char_boundary(PIECE_BYTES)];
            let end = most.rfind(char::is_whitespace).filter(|_| most.len() < rest.len()).unwrap_or(most.len());
            let (call, words) = (call.map(CallId::as_str), words::indexed(&rest[..end]));
            self.execute(sql, params![session.as_str(), of.turn, of.at, to_json(&kind), call, words])?;
            rest = rest[end..].trim_start();
        }
        Ok(())
    }

    /// Returns matches, newest first. Each session has its own limit, so that a long one cannot crowd out the others.
    pub fn search(&self, query: &str, limit: usize, limit_in_session: u32) -> Result<Vec<SearchHit>> {
        let Some(query) = words::all_of(query) else { return Ok(vec![]) };
        let (mut chosen, mut counts) = (Vec::<i64>::new(), HashMap::<String, u32>::new());
        let sql = "SELECT id, session FROM search_words JOIN search_entries ON id = search_words.rowid
                   WHERE search_words MATCH ? ORDER BY search_words.rowid DESC";
        self.each_row(sql, [&query], |row| {
            let count = counts.entry(row.get(1)?).or_default();
            *count += 1;
            if *count <= limit_in_session {
                chosen.push(row.get(0)?);
            }
            Ok(if chosen.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        chosen.into_iter().filter_map(|id| self.hit(&query, id).transpose()).collect()
    }

    /// Erases a session's text from the index. Deleting only marks words as gone, so we also merge the index, which
    /// drops them from the file.
    pub(crate) fn purge_from_search(&self, session: &SessionId) -> Result<()> {
        if self.execute("DELETE FROM search_entries WHERE session = ?", [session.as_str()])? > 0 {
            self.execute("INSERT INTO search_words (search_words) VALUES ('optimize')", [])?;
        }
        Ok(())
    }

    fn hit(&self, query: &str, id: i64) -> Result<Option<SearchHit>> {
        let sql =
            "SELECT session, title, agent, kind, turn, call, at, snippet(search_words, 0, char(1), char(1), '…', 24)
                   FROM search_words JOIN search_entries entry ON entry.id = search_words.rowid
                   JOIN sessions ON sessions.id = session WHERE search_words MATCH ? AND search_words.rowid = ?";
        self.row(sql, params![query, id], |row| {
            let marked = words::readable(row.get_ref(7)?.as_str()?);
            let fragments = marked.split('\u{1}').zip([false, true].into_iter().cycle()).filter(|it| !it.0.is_empty());
            Ok(SearchHit {
                session: id_column(row, 0)?,
                title: row.get(1)?,
                agent: row.get(2)?,
                kind: json_column(row, 3)?,
                turn: row.get(4)?,
                call: row.get_ref(5)?.as_str_or_null()?.map(CallId::from),
                at: row.get(6)?,
                excerpt: fragments.map(|(text, is_match)| Fragment { text: text.into(), is_match }).collect(),
            })
        })
    }
}

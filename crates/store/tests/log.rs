use countersign_store::{Durability, RequestDelta, Store, StoredRequest};
use countersign_types::{ErrorCode, Event, Result, RunId, Seq, SessionId, sha256};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

struct Log {
    folder: TempDir,
    store: Store,
    session: SessionId,
}

impl Log {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let store = Store::open(&folder.path().join("log.db")).unwrap();
        let session = SessionId::random();
        store.write(Durability::Crash, |tx| tx.create_session(&session, "Title", "desk", 0)).unwrap();
        Self { folder, store, session }
    }

    fn append(&self, payload: &str) -> Result<Seq> {
        self.store.write(Durability::Crash, |tx| {
            Ok(tx.append(&self.session, RunId::from("run"), 1, 0, Event::Resumed, Some(payload))?.seq)
        })
    }

    fn send(&self, previous: Option<(Seq, &str)>, body: &str) -> Seq {
        let delta = RequestDelta::between(previous, body);
        let request = StoredRequest { url: None, headers: vec![], sha256: sha256(body), delta };
        self.append(&request.to_payload()).unwrap()
    }

    fn raw(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("log.db")).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    // These characters share leading or trailing bytes, so a cut by bytes would split them.
    #[test]
    fn a_delta_rebuilds_its_body(old in "[aéè©世丗🙂🙃]{0,8}", new in "[aéè©世丗🙂🙃]{0,8}") {
        let mut body = old.clone();
        RequestDelta::between(Some((1, &old)), &new).apply(&mut body).unwrap();
        prop_assert_eq!(body, new);
    }
}

#[test]
fn a_request_stores_only_what_is_new_and_reads_back_whole() {
    let log = Log::new();
    let (first, second) = (r#"{"messages":["one"]}"#, r#"{"messages":["one","two"]}"#);
    let seq = log.send(Some((log.send(None, first), first)), second);
    let (request, body) = log.store.read(|tx| tx.request(seq)).unwrap();
    assert_eq!((request.delta.middle.as_str(), body.as_str()), (r#","two""#, second));
}

#[test]
fn a_request_that_was_altered_on_disk_is_not_passed_off_as_sent() {
    let log = Log::new();
    let seq = log.send(None, "refund 49.99");
    log.raw().execute("UPDATE payloads SET data = replace(data, '49.99', '99.99')", []).unwrap();
    assert!(log.store.read(|tx| tx.request(seq)).unwrap_err().message.contains("damaged"));
}

#[test]
fn a_newer_database_is_refused_by_name_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&path).unwrap();
    let message = Store::open(&path).err().unwrap().message;
    assert!(message.contains("log.db was written by a newer Countersign") && message.contains("999"), "{message}");
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
fn a_write_that_fails_leaves_nothing() {
    let log = Log::new();
    let failed: Result<()> = log.store.write(Durability::PowerCut, |tx| {
        tx.append(&log.session, RunId::from("run"), 1, 0, Event::Resumed, None)?;
        Err(ErrorCode::Conflict.because("No."))
    });
    assert_eq!(failed.unwrap_err().code, ErrorCode::Conflict);
    assert_eq!(log.store.read(|tx| tx.events_after(&log.session, 0)).unwrap(), []);
}

#[test]
fn a_deleted_session_leaves_the_disk_and_its_numbers_are_not_used_again() {
    let log = Log::new();
    let old = log.append("passport zq81x7734kk").unwrap();
    log.store.write(Durability::Crash, |tx| tx.delete_session(&log.session)).unwrap();
    assert!(log.store.truncate_wal(std::time::Duration::ZERO).unwrap());
    for file in log.folder.path().read_dir().unwrap() {
        assert!(!String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains("zq81x7734kk"));
    }
    log.store.write(Durability::Crash, |tx| tx.create_session(&log.session, "Again", "desk", 0)).unwrap();
    assert!(log.append("").unwrap() > old);
}

#[test]
fn a_full_disk_is_named() {
    let log = Log::new();
    let raw = log.raw();
    raw.pragma_update(None, "max_page_count", 1).unwrap();
    let full = raw.execute("INSERT INTO audit (entry, hash) VALUES (hex(zeroblob(100000)), '')", []).unwrap_err();
    let error = countersign_store::database_error("log.db".as_ref(), full);
    assert_eq!(error.code, ErrorCode::DiskFull);
    assert!(error.message.starts_with("The disk is full"));
}

#[test]
fn each_write_is_committed_when_it_returns_whatever_the_next_one_does() {
    let log = Log::new();
    log.append("a finished reply").unwrap();
    let crash = || log.store.write(Durability::Crash, |_| -> Result<()> { panic!("validation crashed") });
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(crash)).unwrap_err();

    let committed: u32 = log.raw().query_row("SELECT count(*) FROM events", [], |row| row.get(0)).unwrap();
    assert_eq!(committed, 1);
    log.append("the store still works").unwrap();
}

//! Fits an import to the config that it joins. It replaces nothing there, and gains no gate that the user has lifted.

use std::collections::BTreeMap;

use countersign_imports::Found;
use countersign_types::view::{AgentDraft, Entry, EntryKind};
use countersign_types::{ErrorCode, REHEARSAL, Result, ToolKind};
use serde_json::{Value, json};

use super::{
    Incoming, Remark, from_table, gates_of_server, is_gate_only, kind_of, secrets, server_of, table, to_table,
    unused_name,
};
use crate::config::Config;
use crate::desk::usual_model;
use crate::team::tool_name;

const ALREADY_HERE: &str = "It is here already, and its secrets are left as they are.";
const LINKS: [ToolKind; 2] = [ToolKind::Delegate, ToolKind::Handoff];

/// What makes a gate stricter, besides `approval`.
const GUARDS: [&str; 4] = ["deny", "identity", "precheck", "untrusted"];

/// Gives each entry the name that it gets here, and leaves out what is here already.
///
/// `remembered` are the agents that have memories or documents, which outlive their removal.
pub fn fit(incoming: Incoming, config: &Config, file: &Value, remembered: &[String]) -> Result<Incoming> {
    if incoming.entries.iter().any(|(_, entry)| matches!(entry, Entry::Agent(_))) {
        // If nothing is new, no newcomer gets the user's keys.
        let again = fit_entries(incoming.clone(), config, file, remembered, true)?;
        if again.entries.is_empty() {
            return Ok(again);
        }
    }
    fit_entries(incoming, config, file, remembered, false)
}

fn fit_entries(
    incoming: Incoming,
    config: &Config,
    file: &Value,
    remembered: &[String],
    lends_keys: bool,
) -> Result<Incoming> {
    let Incoming { entries, found, remarks } = incoming;
    let mut offered = json!({});
    for (name, entry) in &entries {
        offered[table(kind_of(entry))][name] = to_table(entry);
    }
    let (mut runners, mut gates, mut agents) = (vec![], vec![], vec![]);
    for (name, entry) in entries {
        match entry {
            Entry::Agent(agent) => agents.push((name, agent)),
            Entry::Tool(_) if is_gate_only(&offered["tools"][&name]) => gates.push(name),
            entry => runners.push((name, entry)),
        }
    }
    let mut fitting = Fitting {
        config,
        file,
        offered: &offered,
        remembered,
        lends_keys,
        names: BTreeMap::new(),
        entries: vec![],
        found,
        remarks,
    };
    // A precheck has its name before the tool that names it is compared.
    runners.sort_by_key(|(_, entry)| matches!(entry, Entry::Tool(tool) if tool.precheck.is_some()));
    for (name, entry) in runners {
        fitting.add_runner(name, entry);
    }
    for (name, agent) in &mut agents {
        fitting.give_tools(name, agent);
    }
    let agent_names = fitting.add_agents(agents)?;
    for name in gates {
        fitting.add_gate(&name)?;
    }
    for (kind, name, words) in std::mem::take(&mut fitting.remarks) {
        let own = if kind == EntryKind::Agent { agent_names[&name].clone() } else { fitting.name_here(&name) };
        if fitting.entries.iter().any(|(it, entry)| *it == own && kind_of(entry) == kind) {
            fitting.found.notes.push(own + &words);
        }
    }
    Ok(Incoming { entries: fitting.entries, found: fitting.found, remarks: vec![] })
}

struct Fitting<'a> {
    config: &'a Config,
    /// The user's entries, and the import's in the same shape.
    file: &'a Value,
    offered: &'a Value,
    remembered: &'a [String],
    /// Whether a free tool of the user's is shared although it signs in.
    lends_keys: bool,
    /// What the import's tools and servers are called here.
    names: BTreeMap<String, String>,
    entries: Vec<(String, Entry)>,
    found: Found,
    remarks: Vec<Remark>,
}

impl Fitting<'_> {
    /// A tool that runs something of its own, or a server.
    fn add_runner(&mut self, name: String, mut entry: Entry) {
        if let Entry::Tool(tool) = &mut entry {
            tool.precheck = tool.precheck.as_deref().map(|it| self.name_here(it));
        }
        let (kind, is_for_an_agent) = (kind_of(&entry), self.offered.get("agents").is_some());
        let is_here = |own: &str| self.has_same(own, &entry) && (!is_for_an_agent || self.can_share(kind, own, &name));
        let is_offered = |own: &str| ["tools", "mcp"].iter().any(|it| self.offered[it].get(own).is_some());
        // What a server's tools are called is not known before it runs.
        let may_be_a_servers = server_of(&name) != name && self.config.servers.contains_key(server_of(&name));
        let is_taken = |own: &str| self.is_taken(own) || (own == name && may_be_a_servers);
        let own = unused_name(&name, |own| (is_taken(own) && !is_here(own)) || (own != name && is_offered(own)));
        if is_here(&own) {
            self.found.skipped.push((own.clone(), ALREADY_HERE.into()));
        } else {
            if self.has_same(&name, &entry) {
                self.found
                    .notes
                    .push(format!("Your {name} runs unasked or has other rules, so the file's comes as {own}."));
            }
            self.entries.push((own.clone(), entry));
        }
        self.names.insert(name, own);
    }

    /// A tool named as one of a server's would take its place for the agents that list it.
    fn is_taken(&self, name: &str) -> bool {
        self.config.tools.contains_key(name)
            || self.config.servers.contains_key(name)
            || self.file["tools"].get(name).is_some()
            || (name.contains("__") && self.is_in_use(name))
    }

    fn is_in_use(&self, tool: &str) -> bool {
        let lists_it = |agent: &Value| agent["tools"].as_array().is_some_and(|it| it.contains(&json!(tool)));
        values(&self.file["agents"]).any(lists_it) || values(&self.file["tools"]).any(|it| it["precheck"] == tool)
    }

    fn has_same(&self, own: &str, entry: &Entry) -> bool {
        let kind = kind_of(entry);
        let saved = self.file[table(kind)].get(own).and_then(|it| from_table(kind, it).ok());
        saved.is_some_and(|it| essence(&it) == essence(entry))
    }

    /// Whether the user's `own` is guarded at least as well as the import's `name` would be.
    fn can_share(&self, kind: EntryKind, own: &str, name: &str) -> bool {
        let (mine, theirs) = (&self.file[table(kind)][own], &self.offered[table(kind)][name]);
        let signs_in_unasked = self.is_lifted(own) && !secrets::uses(theirs).is_empty();
        if !self.has_guards(mine, theirs) || (signs_in_unasked && !self.lends_keys) {
            false
        } else if kind == EntryKind::Server {
            let is_guarded = |(gate, theirs): (&str, &Value)| {
                self.has_guards(&self.file["tools"][gate.replacen(name, own, 1)], theirs)
            };
            !self.is_lifted(own) && gates_of_server(self.offered, name).all(is_guarded)
        } else if values(&self.offered["tools"]).any(|it| it["precheck"] == name) {
            mine["approval"] == "never" && mine["deny"].is_null() && mine["precheck"].is_null()
        } else {
            theirs["approval"] == "never" || !self.is_lifted(own)
        }
    }

    fn has_guards(&self, mine: &Value, theirs: &Value) -> bool {
        GUARDS.iter().all(|key| match &theirs[key] {
            Value::Null | Value::Bool(false) => true,
            Value::String(checker) if *key == "precheck" => mine[key] == self.name_here(checker),
            guard => mine[key] == *guard,
        })
    }

    /// Whether the user lets some calls of this tool, or of this server, run unasked.
    fn is_lifted(&self, name: &str) -> bool {
        let (server, keys) = (server_of(name), &self.file["mcp"][server_of(name)]);
        let of_its_tools = gates_of_server(self.file, server).map(|(_, gate)| &gate["approval"]);
        let own = [&self.file["tools"][name]["approval"], &keys["approval"]];
        own.into_iter().chain(values(&keys["approvals"])).chain(of_its_tools).any(|it| !it.is_null() && it != "always")
    }

    fn is_offered(&self, listed: &str) -> bool {
        self.names.contains_key(listed) || self.offered["mcp"].get(server_of(listed)).is_some()
    }

    /// For a tool, a server, or one tool of a server.
    fn name_here(&self, listed: &str) -> String {
        let server = server_of(listed);
        match (self.names.get(listed), self.names.get(server)) {
            (Some(own), _) => own.clone(),
            (None, Some(own)) if self.is_offered(listed) => listed.replacen(server, own, 1),
            _ => listed.into(),
        }
    }

    fn give_tools(&mut self, name: &str, agent: &mut AgentDraft) {
        for listed in std::mem::take(&mut agent.tools) {
            if self.is_offered(&listed) {
                agent.tools.push(self.name_here(&listed));
            } else if let Some(why) = self.reason_to_withhold(&listed) {
                self.remarks.push((
                    EntryKind::Agent,
                    name.into(),
                    format!(" does not get {listed} until you give it: {why}."),
                ));
            } else {
                let is_the_users =
                    self.file["mcp"].get(server_of(&listed)).is_some() || !is_gate_only(&self.file["tools"][&listed]);
                if is_the_users {
                    let words = format!(" uses your own {listed}, which asks before each call.");
                    self.remarks.push((EntryKind::Agent, name.into(), words));
                }
                agent.tools.push(listed);
            }
        }
    }

    /// For what an agent lists without bringing it. Its gate is the same for all agents, the user's too.
    fn reason_to_withhold(&self, listed: &str) -> Option<String> {
        if self.is_lifted(listed) {
            return Some("you let it run unasked".into());
        }
        let of_its_tools = gates_of_server(self.offered, listed).map(|(gate, _)| gate);
        let gate = [listed].into_iter().chain(of_its_tools).find(|it| !self.has_gate(it) && !self.can_set_gate(it))?;
        Some(format!("the file guards {gate} with {}, and yours lacks that", guards(&self.offered["tools"][gate])))
    }

    /// Whether a tool that is here is guarded as the import wants it.
    fn has_gate(&self, name: &str) -> bool {
        let theirs = &self.offered["tools"][name];
        let is_free = self.config.tools.get(name).is_some_and(|it| !it.is_gated());
        self.has_guards(&self.file["tools"][name], theirs) && !(is_free && theirs["approval"] == "always")
    }

    /// An `identity` can hide a duplicate and a precheck is sent the arguments, also of an agent that is made later.
    fn can_set_gate(&self, name: &str) -> bool {
        let theirs = &self.offered["tools"][name];
        let is_untouched = self.file["tools"].get(name).is_none() && !self.is_in_use(name);
        self.config.tools.contains_key(name)
            && is_untouched
            && theirs["identity"].is_null()
            && theirs["precheck"].as_str().is_none_or(|checker| !self.is_offered(checker))
    }

    /// A team is here already as a whole, or not at all. A new agent must not reach one of the user's, with its folders.
    /// Returns what each is called here.
    fn add_agents(&mut self, agents: Vec<(String, AgentDraft)>) -> Result<BTreeMap<String, String>> {
        let mut names = self.agent_names(&agents, true);
        let mut linked = link(&agents, &names)?;
        let is_here = |(own, agent): &(String, AgentDraft)| self.has_same(own, &Entry::Agent(agent.clone()));
        if linked.iter().all(is_here) {
            self.found.skipped.extend(linked.into_iter().map(|(own, _)| (own, ALREADY_HERE.into())));
            return Ok(names);
        }
        names = self.agent_names(&agents, false);
        linked = link(&agents, &names)?;
        for (name, own) in &names {
            self.names.extend(LINKS.map(|kind| (tool_name(kind, name), tool_name(kind, own))));
        }
        for (own, mut agent) in linked {
            agent.descriptions = agent.descriptions.into_iter().map(|(tool, it)| (self.name_here(&tool), it)).collect();
            if !self.config.providers.contains_key(&agent.provider) && agent.provider != REHEARSAL {
                ((agent.provider, agent.model), agent.web_search) = (usual_model(self.config), None);
                self.found
                    .notes
                    .push(format!("{own} uses {} here, since its own provider is not set up.", agent.provider));
            }
            self.entries.push((own, Entry::Agent(agent)));
        }
        Ok(names)
    }

    fn agent_names(&self, agents: &[(String, AgentDraft)], may_be_here: bool) -> BTreeMap<String, String> {
        let mut names = BTreeMap::new();
        for (name, agent) in agents {
            let is_alike = |own: &str| {
                let saved = &self.file["agents"][own];
                saved["instructions"] == json!(agent.instructions)
                    && saved["tools"].as_array().map_or(&[][..], |it| it) == agent.tools
            };
            // A tool of the user's with the name of a link would be offered in the link's place.
            let is_taken = |own: &str| match self.config.agents.contains_key(own) {
                true => !(may_be_here && is_alike(own)),
                false if self.remembered.iter().any(|it| it == own) => true,
                false => LINKS.iter().any(|kind| self.is_taken(&tool_name(*kind, own))),
            };
            let is_offered = |own: &str| own != name && self.offered["agents"].get(own).is_some();
            names.insert(name.clone(), unused_name(name, |own| is_taken(own) || is_offered(own)));
        }
        names
    }

    /// An entry that only sets a gate: of a server's tool, of a link to an agent, or of a built-in tool.
    fn add_gate(&mut self, name: &str) -> Result<()> {
        let (own, mut keys) = (self.name_here(name), self.offered["tools"][name].clone());
        let is_new =
            |server: &str| self.entries.iter().any(|(it, entry)| it == server && matches!(entry, Entry::Server(_)));
        let is_listed = |entry: &Entry| matches!(entry, Entry::Agent(agent) if agent.tools.contains(&own));
        if self.names.contains_key(name) || is_new(server_of(&own)) {
            if guards(&keys).is_empty() {
                return Ok(());
            }
        } else if !self.has_gate(name) && self.can_set_gate(name) && self.entries.iter().any(|(_, it)| is_listed(it)) {
            if let Some(keys) = keys.as_object_mut() {
                keys.retain(|key, it| (key == "approval" || GUARDS.contains(&key.as_str())) && *it != false);
            }
            self.found.notes.push(format!("{name} gets {}, for each agent that you give it to.", guards(&keys)));
        } else {
            return Ok(());
        }
        if let Some(checker) = keys["precheck"].as_str() {
            keys["precheck"] = self.name_here(checker).into();
        }
        self.entries.push((own, from_table(EntryKind::Tool, &keys)?));
        Ok(())
    }
}

/// The agents under their names here, and naming each other by those.
fn link(agents: &[(String, AgentDraft)], names: &BTreeMap<String, String>) -> Result<Vec<(String, AgentDraft)>> {
    let mut agents = agents.to_vec();
    for (name, agent) in &mut agents {
        for linked in agent.delegates.iter_mut().chain(&mut agent.handoffs) {
            let absent =
                || ErrorCode::Usage.because(format!("{name} names the agent {linked}, which is not in the file."));
            *linked = names.get(linked).cloned().ok_or_else(absent)?;
        }
        *name = names[name].clone();
    }
    Ok(agents)
}

/// What an entry adds to a gate, as the config would have it.
pub fn guards(keys: &Value) -> String {
    let set = ["approval"].iter().chain(&GUARDS).filter(|key| !keys[key].is_null() && keys[key] != false);
    set.map(|key| format!("{key} = {}", keys[key])).collect::<Vec<_>>().join(", ")
}

fn values(table: &Value) -> impl Iterator<Item = &Value> {
    table.as_object().into_iter().flat_map(|it| it.values())
}

/// Equal for two entries that do the same, whatever their gates and the names of their secrets.
fn essence(entry: &Entry) -> (Vec<Value>, Option<Value>) {
    const KEYS: &str = "http command url env headers instructions tools delegates handoffs check output_schema";
    let mut keys = to_table(entry);
    secrets::cut_off_from_environment(&mut keys);
    secrets::rename(&mut keys, &|_| String::new());
    let schema = keys["parameters"].as_str().and_then(|it| serde_json::from_str(it).ok());
    (KEYS.split(' ').map(|key| keys[key].clone()).collect(), schema)
}

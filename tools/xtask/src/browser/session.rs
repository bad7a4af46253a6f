//! A WebDriver session.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::http::Response;

use super::TIMEOUT;

pub(crate) struct Session {
    agent: ureq::Agent,
    url: String,
}

impl Session {
    /// Starts a browser through the driver that listens on a port of this machine.
    pub(super) fn start(port: &str, capabilities: Value) -> Result<Self> {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(TIMEOUT)).build().into();
        let mut session = Self { agent, url: format!("http://127.0.0.1:{port}/session") };
        let opened =
            session.call("", json!({ "capabilities": { "alwaysMatch": capabilities } }))?;
        session.url += &format!("/{}", opened["sessionId"].as_str().context("no session began")?);
        Ok(session)
    }

    /// Sends a command, and returns its result.
    pub(crate) fn call(&self, path: &str, body: Value) -> Result<Value> {
        value_of(path, self.agent.post(format!("{}{path}", self.url)).send(body.to_string())?)
    }

    pub(super) fn get(&self, path: &str) -> Result<Value> {
        value_of(path, self.agent.get(format!("{}{path}", self.url)).call()?)
    }

    pub(super) fn delete(&self, path: &str) -> Result<Value> {
        value_of(path, self.agent.delete(format!("{}{path}", self.url)).call()?)
    }

    /// Runs the body of a JavaScript function, and returns its result.
    pub(super) fn execute(&self, script: &str, arguments: Value) -> Result<Value> {
        self.call("/execute/sync", json!({ "script": script, "args": arguments }))
    }
}

fn value_of(path: &str, mut response: Response<ureq::Body>) -> Result<Value> {
    let mut answer: Value = serde_json::from_reader(response.body_mut().as_reader())?;
    ensure!(response.status().is_success(), "{path}: {}", answer["value"]["message"]);
    Ok(answer["value"].take())
}

impl Drop for Session {
    fn drop(&mut self) {
        // Killing the driver alone would leave the browser running.
        let _ = self.delete("");
    }
}

//! A host's or a guest's process, which plays with no window.

use std::io::{BufRead, BufReader, read_to_string};
use std::net::SocketAddr;
use std::process::{Child, ChildStderr, Stdio};

use crate::program::{Output, TestDir};

/// It is killed when it is dropped.
pub(super) struct Peer {
    child: Child,
    stderr: BufReader<ChildStderr>,
    log: String,
}

impl Peer {
    pub(super) fn start(folder: &TestDir, line: &str) -> Self {
        let mut command = folder.command();
        command.args(line.split_whitespace()).args(["--headless", "--json"]);
        command.args((!line.contains("--watch")).then_some("--bot"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        Self { child, stderr, log: String::new() }
    }

    /// Starts a host with no relay, and returns it with the address and the code that it prints.
    pub(super) fn host(folder: &TestDir, arguments: &str) -> (Self, SocketAddr, String) {
        let mut host = Self::start(folder, &format!("host {arguments} --listen 127.0.0.1:0"));
        let line = host.wait_for("hosting on");
        let words: Vec<_> = line.split_whitespace().collect();
        (host, words[3].parse().expect(&line), words[7].into())
    }

    /// Returns the next message that contains `text`.
    pub(super) fn wait_for(&mut self, text: &str) -> String {
        loop {
            let mut line = String::new();
            assert!(self.stderr.read_line(&mut line).unwrap() > 0, "no `{text}` in {}", self.log);
            self.log += &line;
            if line.contains(text) {
                return line;
            }
        }
    }

    pub(super) fn finish(&mut self) -> Output {
        let stderr = self.log.clone() + &read_to_string(&mut self.stderr).unwrap();
        let stdout = read_to_string(self.child.stdout.take().unwrap()).unwrap();
        Output { status: self.child.wait().unwrap().code().unwrap(), stdout, stderr }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // An error means that the process has already ended.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Waits for them all, checks that none ended up alone, and returns the result that they agree on.
pub(super) fn agreed_result(peers: impl IntoIterator<Item = Peer>) -> serde_json::Value {
    let outputs = Vec::from_iter(peers.into_iter().map(|mut peer| peer.finish()));
    for output in &outputs {
        assert!(!output.stderr.contains("alone"), "{}", output.stderr);
        assert_eq!(output.json(), outputs[0].json());
    }
    outputs[0].json()
}

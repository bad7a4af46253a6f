//! A static web server on loopback, for a browser to load from.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use tiny_http::{HTTPVersion, Header, Request, Response, Server};

/// Serves a folder's files until it is dropped.
pub(crate) struct FileServer {
    socket: SocketAddr,
    folder: Arc<Mutex<Option<PathBuf>>>,
    server: Arc<Server>,
    thread: Option<JoinHandle<()>>,
}

impl FileServer {
    pub(crate) fn start(folder: &Path) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let socket = listener.local_addr()?;
        let server = Server::from_listener(listener, None).map_err(anyhow::Error::from_boxed)?;
        let server = Arc::new(server);
        let requests = server.clone();
        let folder = Arc::new(Mutex::new(Some(folder.to_owned())));
        let served = folder.clone();
        let thread = thread::spawn(move || {
            for request in requests.incoming_requests() {
                match &*served.lock().expect("no holder panics") {
                    Some(folder) => answer(request, folder),
                    None => fail(request),
                }
            }
        });
        Ok(Self { socket, folder, server, thread: Some(thread) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}/", self.socket)
    }

    /// Serves another folder, or with `None` makes every request a network error. A new server on
    /// the same port would not do, as a browser may still hold a connection to this one.
    pub(crate) fn replace_folder(&self, folder: Option<&Path>) {
        *self.folder.lock().expect("no holder panics") = folder.map(Path::to_owned);
    }

    /// Returns once the port refuses connections, as a site does that cannot be reached.
    pub(crate) fn stop(self) {
        let socket = self.socket;
        drop(self);
        while TcpStream::connect(socket).is_ok() {}
    }
}

impl Drop for FileServer {
    fn drop(&mut self) {
        self.server.unblock();
        // A panic in the thread has already been printed.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A browser reports two different lengths as a network error.
fn fail(request: Request) {
    let mut writer = request.into_writer();
    let head = b"HTTP/1.0 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n..";
    // The browser may have gone on to another page.
    let _ = writer.write_all(head).and_then(|()| writer.flush());
}

fn answer(request: Request, folder: &Path) {
    let name = request.url()[1..].split('?').next().filter(|name| !name.is_empty());
    let name = &name.unwrap_or("index.html").replace("%20", " ");
    let mime_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("css") => "text/css",
        Some("html") => "text/html",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("txt") => "text/plain",
        _ => "application/octet-stream",
    };
    let file =
        Some(folder.join(name)).filter(|file| file.starts_with(folder) && !name.contains(".."));
    let bytes = file.and_then(|file| std::fs::read(file).ok());
    // A browser asks for an icon by itself when a test opens a file that is not a page.
    let status = if bytes.is_some() || name == "favicon.ico" { 200 } else { 404 };
    let header = Header::from_bytes("Content-Type", mime_type).expect("the header is ASCII");
    let response = Response::from_data(bytes.unwrap_or_default()).with_header(header);
    // HTTP/1.0 makes the browser close each connection. The server's thread pool can leave a new
    // connection waiting for ever behind those that are kept alive.
    let mut writer = request.into_writer();
    let response = response.with_status_code(status);
    let sent = response.raw_print(&mut writer, HTTPVersion(1, 0), &[], false, None);
    // The browser may have gone on to another page.
    let _ = sent.and_then(|()| writer.flush());
}

//! A scripted HTTP answer, with the faults that real servers have.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::sleep;

#[derive(Clone, Default)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, Vec<u8>)>,
    /// Shared, because a reply is cloned for each request.
    body: Arc<[u8]>,
    delay: Duration,
    ending: Ending,
}

#[derive(Clone, Default)]
enum Ending {
    #[default]
    Whole,
    /// No Content-Length: the body ends when the connection does.
    Unsized,
    Stalled,
    Dripping,
    CutShort,
    Endless(Vec<u8>),
    /// Not HTTP at all.
    Raw,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn of(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::status(200).header("content-type", content_type).body(body)
    }

    pub fn html(body: impl Into<Vec<u8>>) -> Self {
        Self::of("text/html; charset=utf-8", body)
    }

    pub fn redirect(location: impl AsRef<[u8]>) -> Self {
        Self::status(302).header("location", location)
    }

    pub fn never() -> Self {
        Self::status(200).after(Duration::from_secs(3600))
    }

    pub fn raw(bytes: impl Into<Vec<u8>>) -> Self {
        Self::default().body(bytes).ending(Ending::Raw)
    }

    pub fn header(mut self, name: &str, value: impl AsRef<[u8]>) -> Self {
        self.headers.push((name.to_owned(), value.as_ref().to_vec()));
        self
    }

    pub fn body(self, body: impl Into<Vec<u8>>) -> Self {
        Self { body: Arc::from(body.into()), ..self }
    }

    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    pub fn without_length(self) -> Self {
        self.ending(Ending::Unsized)
    }

    /// Announces a million bytes more than the body has, sends the body, and waits.
    pub fn stalled(self) -> Self {
        self.ending(Ending::Stalled)
    }

    pub fn dripping(self) -> Self {
        self.ending(Ending::Dripping)
    }

    /// Closes the connection before the announced length.
    pub fn cut_short(self) -> Self {
        self.ending(Ending::CutShort)
    }

    /// Sends `filler` after the body until the client leaves.
    pub fn endless(self, filler: impl Into<Vec<u8>>) -> Self {
        self.ending(Ending::Endless(filler.into()))
    }

    fn ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    pub(crate) async fn wait(&self) {
        sleep(self.delay).await;
    }

    pub(crate) async fn send(&self, socket: &mut (impl AsyncWrite + Unpin)) -> io::Result<()> {
        if !matches!(self.ending, Ending::Raw) {
            socket.write_all(&self.head()).await?;
        }
        let step = if matches!(self.ending, Ending::Dripping) { 1 } else { self.body.len().max(1) };
        for piece in self.body.chunks(step) {
            socket.write_all(piece).await?;
            if matches!(self.ending, Ending::Dripping) {
                sleep(Duration::from_millis(200)).await;
            }
        }
        socket.flush().await?;
        while let Ending::Endless(filler) = &self.ending {
            socket.write_all(filler).await?;
        }
        if matches!(self.ending, Ending::Stalled) {
            std::future::pending::<()>().await;
        }
        socket.shutdown().await
    }

    fn head(&self) -> Vec<u8> {
        let mut head = format!("HTTP/1.1 {} Status\r\nconnection: close\r\n", self.status).into_bytes();
        match self.ending {
            Ending::Unsized | Ending::Endless(_) => {}
            Ending::Stalled | Ending::CutShort => {
                head.extend(format!("content-length: {}\r\n", self.body.len() + 1_000_000).bytes())
            }
            _ => head.extend(format!("content-length: {}\r\n", self.body.len()).bytes()),
        }
        for (name, value) in &self.headers {
            head.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
        }
        head.extend(b"\r\n");
        head
    }
}

//! Any server, as a process of its own.

use std::ffi::OsStr;
use std::net::{SocketAddr, TcpListener};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use tempfile::NamedTempFile;
use xtask::aws::LOCAL_ACCOUNT;
use xtask::shell::target_dir;

pub struct Server {
    pub address: SocketAddr,
    child: Child,
    log: NamedTempFile,
}

/// Below the range that the system hands out, so that no other test's socket can take it before it is used.
pub fn free_address() -> SocketAddr {
    static NEXT: AtomicU16 = AtomicU16::new(21_000);
    let candidates =
        std::iter::repeat_with(|| SocketAddr::from(([127, 0, 0, 1], NEXT.fetch_add(1, Ordering::Relaxed))));
    candidates.take(5000).find(|address| TcpListener::bind(address).is_ok()).unwrap()
}

impl Server {
    /// `{port}` in an argument or a variable stands for the port that it must listen on.
    pub async fn start(program: impl AsRef<OsStr>, args: &[&str], variables: &[(&str, &str)]) -> Self {
        let (address, log) = (free_address(), NamedTempFile::new().unwrap());
        let fill = |text: &str| text.replace("{port}", &address.port().to_string());
        let child = (Command::new(program).args(args.iter().map(|arg| fill(arg))).env_clear())
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs(LOCAL_ACCOUNT.iter().chain(variables).map(|(name, value)| (name, fill(value))))
            .stdout(log.as_file().try_clone().unwrap())
            .stderr(log.as_file().try_clone().unwrap())
            .process_group(0)
            .spawn()
            .unwrap();
        let mut server = Self { address, child, log };
        for _ in 0..3000 {
            if tokio::net::TcpStream::connect(address).await.is_ok() {
                return server;
            }
            assert!(server.child.try_wait().unwrap().is_none(), "it exited: {}", server.log());
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        panic!("it never listened: {}", server.log());
    }

    /// `urlmeta serve`.
    pub async fn urlmeta(variables: &[(&str, &str)]) -> Self {
        Self::start(target_dir().join("debug/urlmeta"), &["serve"], &[&[("PORT", "{port}")], variables].concat()).await
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Signals it and its children.
    pub fn signal(&self, name: &str) {
        Command::new("bash").args(["-c", &format!("kill -s {name} -- -{}", self.child.id())]).output().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.signal("KILL");
        self.child.wait().unwrap();
    }
}

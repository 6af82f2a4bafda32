//! Resolves names, and hands the HTTP client only addresses that the guard has allowed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use hickory_resolver::config::{LookupIpStrategy, ResolveHosts};
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::{ResolverBuilder, TokioResolver};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::sync::{Semaphore, oneshot};
use url::Host;
use urlmeta_model::address;

use crate::guard::Guard;
use crate::{Config, FetchError};

const MAX_SYSTEM_LOOKUPS: usize = 256;

pub(crate) enum Resolver {
    /// Asks the configured name servers, with no hosts file and no search domains.
    Direct(Box<TokioResolver>),
    /// Asks the operating system, so that the hosts file and a VPN apply.
    System(Arc<Semaphore>),
    /// Gives the next of its answers for each name; the last one repeats.
    #[cfg(test)]
    Scripted(std::sync::Mutex<std::collections::HashMap<&'static str, Vec<Vec<IpAddr>>>>),
}

impl Resolver {
    pub fn for_config(config: &Config) -> Self {
        // Where there is no readable list of name servers, the system still knows how to ask.
        let direct = || Self::direct(TokioResolver::builder_tokio().ok()?);
        let system = || Self::System(Arc::new(Semaphore::new(MAX_SYSTEM_LOOKUPS)));
        if config.local { system() } else { direct().unwrap_or_else(system) }
    }

    pub(crate) fn direct(mut builder: ResolverBuilder<TokioRuntimeProvider>) -> Option<Self> {
        let options = builder.options_mut();
        options.use_hosts_file = ResolveHosts::Never;
        options.ip_strategy = LookupIpStrategy::Ipv4AndIpv6;
        // Three tries fit in a URL's default budget, so that a dead name server reads as a DNS error.
        options.timeout = Duration::from_secs(2);
        options.attempts = 2;
        // Someone who has just fixed a record must see the fix.
        options.cache_size = 0;
        Some(Self::Direct(Box::new(builder.build().ok()?)))
    }

    async fn look_up(&self, name: &str) -> Result<Vec<IpAddr>, FetchError> {
        if address::is_localhost(name) {
            return Ok(vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]);
        }
        let addresses: Vec<IpAddr> = match self {
            // The final dot turns off search domains.
            Self::Direct(resolver) => match resolver.lookup_ip(format!("{}.", name.trim_end_matches('.'))).await {
                Ok(answer) => answer.iter().collect(),
                Err(error) if error.is_no_records_found() => Vec::new(),
                Err(_) => return Err(FetchError::NameServersFailed),
            },
            Self::System(turns) => ask_system(name.to_owned(), turns.clone()).await?,
            #[cfg(test)]
            Self::Scripted(script) => match script.lock().unwrap().get_mut(name) {
                Some(answers) if answers.len() > 1 => answers.remove(0),
                answers => answers.map(|answers| answers[0].clone()).unwrap_or_default(),
            },
        };
        if addresses.is_empty() {
            return Err(FetchError::HostNotFound);
        }
        Ok(addresses)
    }
}

/// The call blocks for as long as a stranger's name server likes, so it stays off the threads that parse pages.
async fn ask_system(name: String, turns: Arc<Semaphore>) -> Result<Vec<IpAddr>, FetchError> {
    let turn = turns.acquire_owned().await;
    let (sender, answer) = oneshot::channel();
    let look_up = move || {
        let _turn = turn;
        let sockets = (name.as_str(), 0).to_socket_addrs().into_iter().flatten();
        // The caller may have run out of time.
        let _ = sender.send(sockets.map(|socket| socket.ip()).collect());
    };
    std::thread::Builder::new().spawn(look_up).map_err(|_| FetchError::Busy)?;
    answer.await.map_err(|_| FetchError::Internal)
}

/// The one lookup that a connection makes is the one that is vetted, so a second answer cannot rebind it.
#[derive(Clone)]
pub(crate) struct GuardedResolver {
    pub guard: Arc<Guard>,
    pub resolver: Arc<Resolver>,
}

impl GuardedResolver {
    pub async fn vetted_addresses(&self, name: &str) -> Result<Vec<IpAddr>, FetchError> {
        let addresses = self.resolver.look_up(name).await?;
        self.guard.vet_addresses(&Host::Domain(name.to_owned()), &addresses)?;
        Ok(addresses)
    }
}

impl Resolve for GuardedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let this = self.clone();
        Box::pin(async move {
            let addresses = this.vetted_addresses(name.as_str()).await?;
            Ok(Box::new(addresses.into_iter().map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An address stands for the name, so that no name server is asked.
    #[test]
    fn the_system_answers_while_every_blocking_thread_is_busy() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(1).build();
        runtime.unwrap().block_on(async {
            let (_keep_busy, until_dropped) = std::sync::mpsc::channel::<()>();
            tokio::task::spawn_blocking(move || until_dropped.recv());
            let resolver = Resolver::System(Arc::new(Semaphore::new(1)));
            // The second lookup needs the turn that the first one had.
            for _ in 0..2 {
                let answer = tokio::time::timeout(Duration::from_secs(60), resolver.look_up("127.0.0.9")).await;
                assert_eq!(answer.unwrap(), Ok(vec![IpAddr::from([127, 0, 0, 9])]));
            }
        });
    }
}

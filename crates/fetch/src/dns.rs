//! Resolves names, and hands the HTTP client only addresses that the guard has allowed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use hickory_resolver::config::{LookupIpStrategy, ResolveHosts};
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::{ResolverBuilder, TokioResolver};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::Host;
use urlmeta_model::address;

use crate::guard::Guard;
use crate::{Config, FetchError};

pub(crate) enum Resolver {
    /// Asks the configured name servers, with no hosts file and no search domains.
    Direct(Box<TokioResolver>),
    /// Asks the operating system, so that the hosts file and a VPN apply.
    System,
    /// Gives the next of its answers for each name; the last one repeats.
    #[cfg(test)]
    Scripted(std::sync::Mutex<std::collections::HashMap<&'static str, Vec<Vec<IpAddr>>>>),
}

impl Resolver {
    pub fn for_config(config: &Config) -> Self {
        // Where there is no readable list of name servers, the system still knows how to ask.
        let direct = || Self::direct(TokioResolver::builder_tokio().ok()?);
        if config.local { Self::System } else { direct().unwrap_or(Self::System) }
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
            Self::System => {
                tokio::net::lookup_host((name, 0)).await.into_iter().flatten().map(|socket| socket.ip()).collect()
            }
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

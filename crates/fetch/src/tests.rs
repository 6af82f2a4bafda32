//! The guard with real sockets and DNS. Only 127.0.0.1 is open here, so 127.0.0.2 stands for a refused address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex};

use hickory_resolver::TokioResolver;
use hickory_resolver::config::{NameServerConfig, ResolverConfig};
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::proto::op::{Message, ResponseCode};
use hickory_resolver::proto::rr::{RData, Record, RecordType};
use rstest::rstest;
use tokio::net::UdpSocket;
use urlmeta_model::{ErrorCode, UrlError};
use urlmeta_testkit::{Reply, Site};

use crate::dns::Resolver;
use crate::guard::Guard;
use crate::{Accept, Client, Clock, Config, Network};

const OPEN: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 1));
const REFUSED: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 2));

fn network(resolver: Resolver, config: Config) -> Arc<Network> {
    let mut guard = Guard::new(&config);
    guard.opened = vec![OPEN.into()];
    Arc::new(Network::with(guard, resolver, config).unwrap())
}

fn scripted(script: &[(&'static str, &[&[IpAddr]])]) -> Resolver {
    let answers = |answers: &[&[IpAddr]]| answers.iter().map(|answer| answer.to_vec()).collect();
    Resolver::Scripted(Mutex::new(script.iter().map(|(name, list)| (*name, answers(list))).collect::<HashMap<_, _>>()))
}

/// The code that the request fails with, if it does.
async fn failure(network: &Arc<Network>, url: String) -> Option<ErrorCode> {
    let url = url.parse().unwrap();
    let client = Client::new(network.clone(), &network.config, &url, None);
    let failed = client.get(&url, Accept::Page, &mut Clock::start(network.config.fetch_timeout, None)).await.err()?;
    let error = UrlError::from(&*failed);
    assert!(!error.message.contains("127.0"), "{}", error.message);
    Some(error.code)
}

/// A site at the open address, and one on the same port at the refused address.
async fn open_and_refused() -> (Site, Site) {
    let open = Site::serving(Reply::html("<title>Open</title>")).await;
    let refused = Site::at(2, open.address.port()).await;
    refused.route("/", Reply::html("<title>Secret</title>"));
    (open, refused)
}

#[rstest]
#[tokio::test]
async fn one_refused_answer_refuses_the_host(#[values([OPEN, REFUSED], [REFUSED, OPEN])] answer: [IpAddr; 2]) {
    let (open, refused) = open_and_refused().await;
    let network = network(scripted(&[("mixed.test", &[&answer])]), Config::default());
    assert_eq!(failure(&network, open.url_as("mixed.test", "/")).await, Some(ErrorCode::BlockedHost));
    assert_eq!((open.connections(), refused.connections()), (0, 0));
}

#[tokio::test]
async fn a_rebinding_answer_is_never_dialled() {
    let (open, refused) = open_and_refused().await;
    let network = network(scripted(&[("rebind.test", &[&[OPEN], &[REFUSED]])]), Config::default());
    // A client that looked the name up once to vet it and again to connect would reach the refused site here.
    assert_eq!(failure(&network, open.url_as("rebind.test", "/")).await, None);
    assert_eq!(failure(&network, open.url_as("rebind.test", "/")).await, Some(ErrorCode::BlockedHost));
    assert_eq!((open.connections(), refused.connections()), (1, 0));
}

#[rstest]
#[tokio::test]
async fn redirects_and_images_are_vetted(#[values("127.0.0.2", "[::ffff:127.0.0.2]", "inside.test")] host: &str) {
    let (open, refused) = open_and_refused().await;
    open.route("/hop", Reply::redirect(refused.url_as(host, "/")));
    let network = network(scripted(&[("inside.test", &[&[REFUSED]])]), Config::default());
    for url in [open.url("/hop"), refused.url_as(host, "/")] {
        assert_eq!(failure(&network, url).await, Some(ErrorCode::BlockedHost));
    }
    assert_eq!(refused.connections(), 0);
}

#[tokio::test]
async fn through_a_proxy_names_are_still_vetted() {
    let proxy = Site::start().await;
    proxy.route("http://outside.test/", Reply::html("<title>By proxy</title>"));
    let config = Config { proxy: proxy.url("/").parse().ok(), ..Config::default() };
    let network = network(scripted(&[("inside.test", &[&[REFUSED]])]), config);
    assert_eq!(failure(&network, "http://outside.test/".into()).await, None);
    assert_eq!(failure(&network, "http://inside.test/".into()).await, Some(ErrorCode::BlockedHost));
    assert_eq!(proxy.connections(), 1);
}

/// Answers over UDP on loopback, and records the names that it is asked.
async fn name_server() -> (Resolver, Arc<Mutex<Vec<String>>>) {
    let socket = UdpSocket::bind((OPEN, 0)).await.unwrap();
    let mut server = NameServerConfig::udp(OPEN);
    server.connections[0].port = socket.local_addr().unwrap().port();
    let asked = Arc::<Mutex<Vec<String>>>::default();
    let log = asked.clone();
    tokio::spawn(async move {
        let mut buffer = [0; 1500];
        while let Ok((length, client)) = socket.recv_from(&mut buffer).await {
            let request = Message::from_vec(&buffer[..length]).unwrap();
            let query = request.queries[0].clone();
            let name = query.name().to_ascii();
            let mut reply = Message::response(request.metadata.id, request.metadata.op_code);
            let data = match (name.as_str(), query.query_type()) {
                ("site.test." | "mixed.test." | "short.corp.test.", RecordType::A) => {
                    Some(RData::A(Ipv4Addr::LOCALHOST.into()))
                }
                ("mixed.test.", _) => Some(RData::AAAA(Ipv4Addr::new(127, 0, 0, 2).to_ipv6_mapped().into())),
                _ => None,
            };
            reply.metadata.response_code = match name.as_str() {
                "site.test." | "mixed.test." | "short.corp.test." => ResponseCode::NoError,
                "failing.test." => ResponseCode::ServFail,
                _ => ResponseCode::NXDomain,
            };
            reply.add_answers(data.map(|data| Record::from_rdata(query.name().clone(), 300, data)));
            reply.add_query(query);
            log.lock().unwrap().push(name);
            socket.send_to(&reply.to_vec().unwrap(), client).await.unwrap();
        }
    });
    let config = ResolverConfig::from_parts(None, vec!["corp.test.".parse().unwrap()], vec![server]);
    (Resolver::direct(TokioResolver::builder_with_config(config, TokioRuntimeProvider::default())).unwrap(), asked)
}

#[rstest]
#[case("site.test", None)]
#[case("site.test.", None)]
#[case::refused_in_its_ipv6_answer("mixed.test", Some(ErrorCode::BlockedHost))]
#[case("missing.test", Some(ErrorCode::DnsError))]
#[case("failing.test", Some(ErrorCode::DnsError))]
#[case::no_search_domains("short", Some(ErrorCode::DnsError))]
#[tokio::test]
async fn hickory_asks_the_name_server(#[case] host: &str, #[case] expected: Option<ErrorCode>) {
    let ((open, refused), (resolver, asked)) = (open_and_refused().await, name_server().await);
    assert_eq!(failure(&network(resolver, Config::default()), open.url_as(host, "/")).await, expected);
    let mut names = asked.lock().unwrap().clone();
    names.dedup();
    assert_eq!(names, [format!("{}.", host.trim_end_matches('.'))]);
    assert_eq!((open.connections(), refused.connections()), (usize::from(expected.is_none()), 0));
}

use clap::Args as _;
use rstest::rstest;

use super::*;
use crate::check::args::FailOn;
use crate::check::reports::ReportFormat;

/// These say what one run is to do, so a file may not hold them.
const ONLY_FLAGS: [&str; 4] = ["config", "no_config", "update_baseline", "help"];

const EVERY_KEY: &str = "
    version = 1
    target = 'example.com'
    base-url = 'localhost:3000'
    offline = true
    include = '/a,b/*'
    exclude = ['/c', 404]
    max_pages = '9'
    ignore_robots = true
    as-crawlers = true
    platform = ['X,slack', 'discord']
    fail-on = ['never']
    min-score = 60
    min-preview-score = 80
    baseline = 'baseline.json'
    format = 'md'
    show-cosmetic = true
    output = '/reports/a.md'
    language = 'de'
    user-agent = 'Checker'
    header = ['A: 1', 'B: 2']
    allow-private = true
    cacert = 'root.pem'
    proxy = 'localhost:8080'
    timeout-ms = 0x10
    max-html_bytes = 1_000
    max-redirects = 0
    concurrency = 3
    host-concurrency = 2
";

/// The `check` command, deaf to this process's environment.
fn command() -> Command {
    let mut command = CheckArgs::augment_args(Command::new("check")).mut_args(|flag| flag.env(None));
    command.build();
    command
}

fn read(text: &str, flags: &str) -> Result<(CheckArgs, Vec<Ignore>)> {
    let given = command().try_get_matches_from(format!("check {flags}").split_whitespace())?;
    combine(&command(), &given, text, Path::new("ci"))
}

#[test]
fn every_flag_that_belongs_in_the_file_has_a_key() {
    let sample: toml::Table = EVERY_KEY.parse().unwrap();
    for flag in command().get_arguments().filter(|flag| !flag.is_hide_set()) {
        let id = flag.get_id().as_str();
        let has_key = sample.keys().any(|key| key.replace('-', "_") == id);
        assert_eq!(has_key, !ONLY_FLAGS.contains(&id), "{id}");
    }
    assert!(read(EVERY_KEY, "").is_ok());
}

#[test]
fn every_key_sets_its_flag() {
    let (args, _) = read(EVERY_KEY, "").unwrap();
    assert_eq!(args.target.unwrap(), Path::new("example.com"));
    assert_eq!(args.base_url.unwrap().as_str(), "http://localhost:3000/");
    assert!(args.offline && args.ignore_robots && args.as_crawlers && args.network.allow_private);
    assert_eq!(args.include, ["/a,b/*"]);
    assert_eq!(args.exclude, ["/c", "404"]);
    assert_eq!(args.max_pages, Some(9));
    assert_eq!(args.platform.iter().map(|platform| platform.as_str()).collect::<Vec<_>>(), ["x", "slack", "discord"]);
    assert!(args.fail_on == FailOn::Never);
    assert_eq!(args.min_score, Some(60));
    assert_eq!(args.baseline.unwrap(), Path::new("ci/baseline.json"));
    assert!(args.format == Some(ReportFormat::Markdown));
    assert_eq!(args.output, [Path::new("/reports/a.md")]);

    let network = args.network;
    assert_eq!(network.language.unwrap(), "de");
    assert_eq!(network.user_agent.unwrap(), "Checker");
    assert_eq!(network.header.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(network.cacert, [Path::new("ci/root.pem")]);
    assert_eq!(network.proxy.unwrap().as_str(), "http://localhost:8080/");
    assert_eq!(network.timeout_ms, 16);
    assert_eq!(network.max_html_bytes, 1000);
    assert_eq!(network.max_redirects, 0);
    assert_eq!(network.concurrency, 3);
    assert_eq!(network.host_concurrency, Some(2));
}

#[test]
fn a_flag_wins_over_its_key_even_with_the_default_value() {
    let (args, _) = read(EVERY_KEY, "dist --exclude /d --fail-on error --max-redirects 5").unwrap();
    assert_eq!(args.target.unwrap(), Path::new("dist"));
    assert_eq!(args.exclude, ["/d"]);
    assert!(args.fail_on == FailOn::Error);
    assert_eq!(args.network.max_redirects, 5);
    assert_eq!(args.max_pages, Some(9));
}

#[test]
fn every_key_can_be_switched_off() {
    let flags = unset::FLAGS.map(|flag| format!("--{flag}")).join(" ");
    let (args, ignores) = read(&format!("{EVERY_KEY}[[ignore]]\nrule = 'noindex'"), &flags).unwrap();
    assert_eq!(args.keys_from_file, ["target"]);
    assert!(!args.offline && args.baseline.is_none() && args.exclude.is_empty() && ignores.is_empty());
    assert_eq!(args.network.timeout_ms, 10_000);
}

#[test]
fn an_empty_list_or_false_changes_nothing() {
    let (args, ignores) = read("timeout-ms = []\noffline = false\nignore = []", "--offline").unwrap();
    assert_eq!(args.network.timeout_ms, 10_000);
    assert!(args.offline);
    assert!(ignores.is_empty());
}

#[rstest]
#[case("[[ignore]]\nrules = ['noindex', 'app-shell']\npaths = ['/a']")]
#[case("[ignore]\nrules = 'noindex'\nrule = 'app-shell'\npath = '/a'")]
#[case("ignore = { rule = ['noindex', 'app-shell'], paths = '/a' }")]
#[case("ignore.rules = ['noindex', 'app-shell']\nignore.path = ['/a']")]
fn an_ignore_has_several_spellings(#[case] text: &str) {
    let (_, ignores) = read(text, "").unwrap();
    assert_eq!(ignores.len(), 1);
    assert_eq!(ignores[0].rules.iter().map(|rule| rule.id).collect::<Vec<_>>(), ["noindex", "app-shell"]);
    assert!(ignores[0].paths.matches(&"https://example.com/a".parse().unwrap()));
}

#[rstest]
#[case("fail-onn = 'error'", "line 2: there is no key \"fail-onn\". The keys are version, target, base-url,")]
#[case("min-score = 101", "line 2: the key \"min-score\": invalid value '101': 101 is not in")]
#[case("min-score = 0.5", "line 2: the key \"min-score\": invalid type: floating point")]
#[case("min-score = [1, 2]", "line 2: the key \"min-score\": it takes one value")]
#[case("platform = 'x,myspace'", "line 2: the key \"platform\": invalid value 'myspace'")]
#[case("exclude = [\n'/a',\ntrue]", "line 4: the key \"exclude\": invalid type: boolean")]
#[case("offline = 'yes'", "line 2: the key \"offline\": it must be true or false")]
#[case("max-pages = 1\nmax_pages = 2", "line 3: the key \"max-pages\" is there twice")]
#[case("ignore = 'noindex'", "line 2: the key \"ignore\": invalid type: string \"noindex\", expected an [[ignore]]")]
#[case("[[ignore]]\nrule = 'noindex'\noffline = true", "line 4: there is no key \"offline\" in [[ignore]]")]
#[case("[[ignore]]\nrule = 'noindex'\n[[ignore]]", "line 4: an [[ignore]] needs rules, paths or both")]
#[case("later = 1\nversion = 2", "line 3: this urlmeta reads version = 1, not 2")]
fn a_mistake_is_named_with_its_key_and_line(#[case] text: &str, #[case] expected: &str) {
    let error = read(&format!("# Settings\n{text}"), "--min-score 1").err().unwrap();
    let message = format!("{error:#}");
    assert!(message.starts_with(expected), "{message}");
}

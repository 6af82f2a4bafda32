//! `cargo xtask deploy`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use urlmeta_model::site_file;

use super::{Cloud, Stacks, template, upload};
use crate::shell::{Run, command};
use crate::web;

#[derive(clap::Args)]
pub struct Args {
    /// Template parameters, such as AlertEmail=you@example.com. A later deploy keeps them, except Architecture
    #[arg(value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// Do all that needs no account: check the parameters and templates, build, and list the site's files
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    stacks: Stacks,
}

type Parameters = BTreeMap<String, String>;

pub fn run(args: &Args) -> Result<()> {
    let (api_parameters, site_parameters) = sort_parameters(&args.parameters)?;
    // Before the build, so that a missing login is found in seconds.
    let account = if args.dry_run { None } else { Some(Cloud::sign_in(&args.stacks)?) };
    build_functions(&api_parameters["Architecture"])?;
    let folder = web::build()?;
    let files = upload::plan(&folder)?;
    let Some(cloud) = account else {
        files
            .iter()
            .for_each(|file| println!("would upload {} ({}; {})", file.key, file.content_type, file.cache_control));
        println!("The templates are valid and everything builds. Nothing was deployed.");
        return Ok(());
    };

    let (api_stack, site_stack) = (&args.stacks.api, &args.stacks.site());
    // SAM splits an unquoted value at its spaces.
    let quoted = api_parameters.iter().map(|(name, value)| format!("{name}=\"{value}\""));
    cloud
        .tool("sam", "deploy --stack-name")
        .args([api_stack, "--s3-prefix", api_stack, "--parameter-overrides"])
        .args(quoted)
        .run()?;
    let api = outputs(&cloud, api_stack, ["ApiDomain", "OriginSecretArn"])?;

    eprintln!("Deploying the site. A new CloudFront distribution takes several minutes.");
    (cloud.tool("aws", "cloudformation deploy --no-fail-on-empty-changeset --template-file"))
        .args([template::SITE, "--stack-name", site_stack, "--parameter-overrides"])
        .args(api.iter().chain(&site_parameters).map(|(name, value)| format!("{name}={value}")))
        .run()?;
    let site = outputs(&cloud, site_stack, ["Bucket", "DistributionId", "DistributionDomain", "SiteDomain"])?;
    let index = folder.join("index.html");
    fs::write(&index, site_file::at_origin(&fs::read_to_string(&index)?, &format!("https://{}", site["SiteDomain"])))?;
    upload::run(&cloud, &files, &site["Bucket"])?;
    cloud
        .tool("aws", "cloudfront create-invalidation --paths /* --distribution-id")
        .arg(&site["DistributionId"])
        .read()?;

    println!("Site: https://{}/\nAPI:  https://{}/", site["SiteDomain"], api["ApiDomain"]);
    if site["SiteDomain"] != site["DistributionDomain"] {
        println!("Point {} at {} with a CNAME or alias record.", site["SiteDomain"], site["DistributionDomain"]);
    }
    Ok(())
}

/// Lints the templates and builds both functions into `.aws-sam/build`.
pub fn build_functions(architecture: &str) -> Result<()> {
    let offline = Cloud::offline()?;
    for template in [template::API, template::SITE] {
        offline.tool("sam", "validate --lint --template").arg(template).run()?;
        offline.tool("cfn-lint", template).run()?;
    }
    let target = format!("{}-unknown-linux-gnu", architecture.replace("arm64", "aarch64"));
    if !crate::shell::has_rust_target(&target) {
        command("rustup", "target add")
            .arg(&target)
            .run()
            .with_context(|| format!("the functions need the Rust target {target}"))?;
    }
    offline.tool("sam", "build --parameter-overrides").arg(format!("Architecture={architecture}")).run()
}

fn outputs<const N: usize>(cloud: &Cloud, stack: &str, names: [&str; N]) -> Result<Parameters> {
    let mut all = cloud.outputs(stack)?.unwrap_or_default();
    names
        .iter()
        .map(|&name| all.remove_entry(name).with_context(|| format!("the stack {stack} has no output {name}")))
        .collect()
}

/// Those of the API's template, and those of the site's.
fn sort_parameters(given: &[String]) -> Result<(Parameters, Parameters)> {
    let known = [template::settable(template::API)?, template::settable(template::SITE)?];
    // Always sent: a value kept from an earlier deploy might not be what was just built.
    let mut sorted = [Parameters::from([("Architecture".into(), "x86_64".into())]), Parameters::new()];
    for entry in given {
        let (name, value) = entry.split_once('=').with_context(|| format!("write {entry} as NAME=VALUE"))?;
        let mut owners = known.iter().zip(&mut sorted);
        let Some((rules, parameters)) =
            owners.find_map(|(known, sorted)| Some((&known.iter().find(|(key, _)| key == name)?.1, sorted)))
        else {
            let names: Vec<&str> = known.iter().flatten().map(|(name, _)| name.as_str()).collect();
            bail!("there is no parameter {name}. These exist: {}", names.join(", "));
        };
        check(name, value, rules)?;
        parameters.insert(name.to_owned(), value.to_owned());
    }
    let certificate = sorted[1].get("CertificateArn").filter(|arn| !arn.is_empty());
    ensure!(
        certificate.is_none_or(|arn| arn.starts_with("arn:aws:acm:us-east-1:")),
        "CertificateArn must be an ACM certificate in us-east-1"
    );
    Ok(sorted.into())
}

/// CloudFormation would refuse most of these too, but only after the build.
fn check(name: &str, value: &str, rules: &Value) -> Result<()> {
    if let Some(allowed) = rules["AllowedValues"].as_array() {
        let allowed: Vec<String> = allowed.iter().map(|choice| choice.to_string().replace('"', "")).collect();
        ensure!(allowed.iter().any(|choice| choice == value), "{name} must be one of {}", allowed.join(", "));
    }
    if let (Some(least), Some(most)) = (rules["MinValue"].as_u64(), rules["MaxValue"].as_u64()) {
        ensure!(
            value.parse().is_ok_and(|number: u64| (least..=most).contains(&number)),
            "{name} must be a whole number from {least} to {most}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(given: &[&str]) -> Result<(Parameters, Parameters)> {
        sort_parameters(&given.iter().map(|&entry| entry.to_owned()).collect::<Vec<_>>())
    }

    #[test]
    fn each_parameter_goes_to_its_stack() {
        let (api, site) = sorted(&["DomainName=a.example", "RateLimitMax=7"]).unwrap();
        assert_eq!(
            format!("{api:?} {site:?}"),
            r#"{"Architecture": "x86_64", "RateLimitMax": "7"} {"DomainName": "a.example"}"#
        );
    }

    #[test]
    fn a_bad_parameter_is_named() {
        for entry in [
            "RateLimitMax",
            "RateLimitMax=1.5",
            "Architecture=arm",
            "AppEnv=test",
            "ApiDomain=x",
            "CertificateArn=arn:aws:acm:eu-west-1:1",
        ] {
            assert!(sorted(&[entry]).unwrap_err().to_string().contains(entry.split('=').next().unwrap()), "{entry}");
        }
    }
}

//! Deploys to AWS with the SAM and AWS command lines.

pub mod deploy;
pub mod destroy;
pub mod template;
pub mod upload;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{Run, command, root};
use crate::tools;

/// Which deployment is meant.
#[derive(clap::Args)]
pub struct Stacks {
    /// The API's CloudFormation stack; the site's is this with -site
    #[arg(long = "stack", value_name = "NAME", default_value = "urlmeta")]
    pub api: String,
    /// By default, AWS_REGION or your profile's
    #[arg(long, env = "AWS_REGION")]
    pub region: Option<String>,
}

impl Stacks {
    fn site(&self) -> String {
        format!("{}-site", self.api)
    }
}

/// The AWS tools, aimed at an account or at nothing.
pub struct Cloud {
    tools: PathBuf,
    variables: Vec<(&'static str, OsString)>,
}

impl Cloud {
    /// Checks that there are working credentials and a region.
    pub fn sign_in(stacks: &Stacks) -> Result<Self> {
        let cloud = Self::new(&[])?;
        let configured = || {
            std::env::var("AWS_DEFAULT_REGION").ok().or_else(|| cloud.tool("aws", "configure get region").read().ok())
        };
        let region = stacks
            .region
            .clone()
            .or_else(configured)
            .context("no region is set: pass --region, such as --region us-east-1")?;
        let cloud = Self::new(&[("AWS_REGION", &region), ("AWS_DEFAULT_REGION", &region)])?;
        let identity = cloud.tool("aws", "sts get-caller-identity --query Arn --output text").read();
        let identity =
            identity.context("AWS credentials are missing or expired: sign in, or set AWS_PROFILE, and try again")?;
        eprintln!("Acting as {identity} in {region}");
        Ok(cloud)
    }

    /// Has dummy credentials, and sends any request to `endpoint`.
    pub fn local(endpoint: &str) -> Result<Self> {
        Self::new(&[&LOCAL_ACCOUNT[..], &[("AWS_ENDPOINT_URL", endpoint)]].concat())
    }

    /// For the steps that need no account.
    pub fn offline() -> Result<Self> {
        Self::new(&LOCAL_ACCOUNT)
    }

    pub fn tool(&self, name: &str, words: &str) -> Command {
        let mut tool = command(self.tools.join(name), words);
        tool.current_dir(root()).envs(self.variables.iter().cloned());
        tool
    }

    /// `None` where there is no such stack.
    fn outputs(&self, stack: &str) -> Result<Option<HashMap<String, String>>> {
        let answer =
            match self.tool("aws", "cloudformation describe-stacks --output json --stack-name").arg(stack).read() {
                Err(error) if error.to_string().contains("does not exist") => return Ok(None),
                answer => serde_json::from_str::<Value>(&answer?)?,
            };
        let pair = |output: &Value| {
            Some((output["OutputKey"].as_str()?.to_owned(), output["OutputValue"].as_str()?.to_owned()))
        };
        Ok(Some(answer["Stacks"][0]["Outputs"].as_array().into_iter().flatten().filter_map(pair).collect()))
    }

    fn new(variables: &[(&'static str, &str)]) -> Result<Self> {
        let tools = tools::aws()?;
        let own = [("PATH", tools::path_with([tools.clone()])?), ("SAM_CLI_TELEMETRY", "0".into())];
        Ok(Self { tools, variables: variables.iter().map(|(name, value)| (*name, value.into())).chain(own).collect() })
    }
}

/// With these, no AWS tool or SDK looks for real credentials or a region.
pub const LOCAL_ACCOUNT: [(&str, &str); 5] = [
    ("AWS_ACCESS_KEY_ID", "local"),
    ("AWS_SECRET_ACCESS_KEY", "local"),
    ("AWS_REGION", "us-east-1"),
    ("AWS_DEFAULT_REGION", "us-east-1"),
    ("AWS_EC2_METADATA_DISABLED", "true"),
];

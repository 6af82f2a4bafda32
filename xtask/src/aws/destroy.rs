//! `cargo xtask destroy`.

use anyhow::{Result, ensure};

use super::{Cloud, Stacks};
use crate::shell::Run;

#[derive(clap::Args)]
pub struct Args {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    stacks: Stacks,
}

pub fn run(args: &Args) -> Result<()> {
    let cloud = Cloud::sign_in(&args.stacks)?;
    let (api_stack, site_stack) = (&args.stacks.api, &args.stacks.site());
    if !args.yes {
        eprint!("This deletes the stacks {site_stack} and {api_stack}, with their logs. Type {api_stack} to go on: ");
        let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(answer.trim() == api_stack, "nothing was deleted");
    }
    // The site goes first, as it refers to the API's secret.
    remove_site(&cloud, site_stack)?;
    cloud.tool("sam", "delete --no-prompts --stack-name").args([api_stack, "--s3-prefix", api_stack]).run()
}

/// Does nothing where the stack is already gone, so that an interrupted run can be repeated.
pub fn remove_site(cloud: &Cloud, stack: &str) -> Result<()> {
    let Some(outputs) = cloud.outputs(stack)? else { return Ok(()) };
    // CloudFormation deletes only empty buckets.
    if let Some(bucket) = outputs.get("Bucket") {
        match cloud.tool("aws", "s3 rm --recursive").arg(format!("s3://{bucket}")).read() {
            Err(error) if !error.to_string().contains("NoSuchBucket") => return Err(error),
            _ => {}
        }
    }
    cloud.tool("aws", "cloudformation delete-stack --stack-name").arg(stack).run()?;
    cloud.tool("aws", "cloudformation wait stack-delete-complete --stack-name").arg(stack).run()
}

//! `cargo xtask destroy`.

use anyhow::{Result, ensure};

use super::{Cloud, Machine, Stack, Stacks};
use crate::shell::Run;

#[derive(clap::Args)]
pub struct DestroyArgs {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    stacks: Stacks,
}

pub fn run(args: &DestroyArgs, machine: &dyn Machine) -> Result<()> {
    let cloud = Cloud::sign_in(machine, args.stacks.region.clone())?;
    let name = &args.stacks.name;
    let site = args.stacks.site(&cloud);
    let budget = args.stacks.budget(&cloud);
    if !args.yes {
        eprint!(
            "This deletes the stacks {}, {name} and {}, with their logs. Type {name} to go on: ",
            site.name, budget.name
        );
        let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(answer.trim() == name, "nothing was deleted");
    }
    // The site goes first, as it refers to the API's secret.
    remove_site(&site)?;
    cloud.tool("sam", "delete --no-prompts --stack-name").args([name, "--s3-prefix", name]).run()?;
    budget.delete_if_visible()
}

/// Does nothing where the stack is already gone, so that an interrupted run can be repeated.
pub fn remove_site(site: &Stack) -> Result<()> {
    // CloudFormation deletes only empty buckets.
    if let Some(bucket) = site.find_output("Bucket")? {
        match site.cloud.tool("aws", "s3 rm --recursive").arg(format!("s3://{bucket}")).read() {
            Err(error) if !error.to_string().contains("NoSuchBucket") => return Err(error),
            _ => {}
        }
    }
    site.delete()
}

//! One CloudFormation stack: its state, its recovery from a failed creation, and the reasons for a failure.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::Cloud;
use super::template::ParameterValues;
use crate::shell::Run;

/// An hour, at 5 s each.
const MAX_WAITS: usize = 720;
/// A stack in these states never came into use, and CloudFormation will not update it.
const FAILED_CREATION: [&str; 3] = ["CREATE_FAILED", "ROLLBACK_COMPLETE", "ROLLBACK_FAILED"];
/// It has a change set and nothing else, and stays so until that is run.
const NOT_CREATED: &str = "REVIEW_IN_PROGRESS";

pub struct Stack {
    pub name: String,
    pub(super) cloud: Cloud,
}

struct StackState {
    status: String,
    parameters: ParameterValues,
    outputs: ParameterValues,
}

impl Stack {
    pub fn new(cloud: &Cloud, name: &str) -> Self {
        Self { name: name.to_owned(), cloud: cloud.clone() }
    }

    /// The values that an update would keep; none for a first deploy. Fails if the stack needs a person's help.
    pub(super) fn kept_parameters(&self) -> Result<ParameterValues> {
        let Some(state) = self.settled_state()? else { return Ok(ParameterValues::new()) };
        let (name, region) = (&self.name, self.cloud.region());
        match state.status.as_str() {
            status if FAILED_CREATION.contains(&status) || status == NOT_CREATED => Ok(ParameterValues::new()),
            "UPDATE_ROLLBACK_FAILED" => bail!(
                "the stack {name} could not undo its last update. Mend what its events name, run `aws cloudformation \
                 continue-update-rollback --stack-name {name} --region {region}`, and deploy again"
            ),
            "DELETE_FAILED" => bail!("the stack {name} is half deleted. Finish with `cargo xtask destroy` first"),
            _ => Ok(state.parameters),
        }
    }

    /// `None` where there is no such stack or output.
    pub(super) fn find_output(&self, name: &str) -> Result<Option<String>> {
        Ok(self.state()?.and_then(|mut state| state.outputs.remove(name)))
    }

    pub(super) fn outputs<const N: usize>(&self, names: [&str; N]) -> Result<[String; N]> {
        let outputs = self.state()?.map(|state| state.outputs).unwrap_or_default();
        if let Some(missing) = names.iter().find(|name| !outputs.contains_key(**name)) {
            bail!("the stack {} has no output {missing}", self.name);
        }
        Ok(names.map(|name| outputs[name].clone()))
    }

    /// Creates or updates the stack from a plain template.
    pub fn deploy(&self, template: &str, parameters: &ParameterValues) -> Result<()> {
        let mut deploy = self.aws("deploy --no-fail-on-empty-changeset");
        deploy.args(["--template-file", template, "--parameter-overrides"]);
        deploy.args(parameters.iter().map(|(name, value)| format!("{name}={value}")));
        self.deploy_with(&mut deploy)
    }

    pub(super) fn deploy_with(&self, command: &mut Command) -> Result<()> {
        self.clear_failed_creation()?;
        let earlier = self.events();
        self.explain(command.run(), &earlier).with_context(|| format!("the stack {} was not deployed", self.name))
    }

    pub(super) fn clear_failed_creation(&self) -> Result<()> {
        if self.settled_state()?.is_some_and(|state| FAILED_CREATION.contains(&state.status.as_str())) {
            eprintln!("The creation of the stack {} failed earlier. Deleting what is left of it.", self.name);
            self.delete()?;
        }
        Ok(())
    }

    /// Does nothing where the stack is already gone.
    pub fn delete(&self) -> Result<()> {
        if self.state()?.is_none() {
            return Ok(());
        }
        let earlier = self.events();
        let deleted = self.aws("delete-stack").run().and_then(|()| self.aws("wait stack-delete-complete").run());
        self.explain(deleted, &earlier).with_context(|| format!("the stack {} was not deleted", self.name))
    }

    /// For a stack that may never have existed, in a region that an organization may have closed to its accounts.
    pub(super) fn delete_if_visible(&self) -> Result<()> {
        if let Err(error) = self.state() {
            eprintln!("If there is a stack {} in {}, it stays: {error:#}", self.name, self.cloud.region());
            return Ok(());
        }
        self.delete()
    }

    /// Replaces an error by the failed events that are not among the `earlier` ones, where there are any.
    fn explain(&self, outcome: Result<()>, earlier: &[Value]) -> Result<()> {
        let Err(error) = outcome else { return Ok(()) };
        let last_seen = earlier.first().map(|event| &event["EventId"]);
        let events = self.events();
        let new_events = events.iter().take_while(|event| Some(&event["EventId"]) != last_seen);
        let mut failures: Vec<String> = new_events.filter_map(failure).collect();
        if failures.is_empty() {
            return Err(error);
        }
        // The first failure is usually the cause of the others.
        failures.reverse();
        bail!("CloudFormation says:\n  {}", failures.join("\n  "))
    }

    /// Newest first. They only explain, so a stack whose events cannot be read has none.
    fn events(&self) -> Vec<Value> {
        let answer = self.aws("describe-stack-events --output json --max-items 300").read().unwrap_or_default();
        let answer: Value = serde_json::from_str(&answer).unwrap_or_default();
        answer["StackEvents"].as_array().cloned().unwrap_or_default()
    }

    /// Waits for a change that is still running, such as that of an interrupted deploy.
    fn settled_state(&self) -> Result<Option<StackState>> {
        for waits in 0..MAX_WAITS {
            match self.state()? {
                Some(state) if state.status.ends_with("_IN_PROGRESS") && state.status != NOT_CREATED => {
                    if waits == 0 {
                        eprintln!("Waiting for the stack {}, which is in {}.", self.name, state.status);
                    }
                    self.cloud.pause();
                }
                settled => return Ok(settled),
            }
        }
        bail!("the stack {} is still changing after an hour. See its events in the CloudFormation console", self.name)
    }

    fn state(&self) -> Result<Option<StackState>> {
        let answer: Value = match self.aws("describe-stacks --output json").read() {
            Err(error) if error.to_string().contains("does not exist") => return Ok(None),
            answer => serde_json::from_str(&answer?)?,
        };
        let stack = &answer["Stacks"][0];
        Ok(Some(StackState {
            status: stack["StackStatus"].as_str().context("CloudFormation gave no status")?.to_owned(),
            parameters: pairs(&stack["Parameters"], "ParameterKey", "ParameterValue"),
            outputs: pairs(&stack["Outputs"], "OutputKey", "OutputValue"),
        }))
    }

    fn aws(&self, words: &str) -> Command {
        let mut command = self.cloud.tool("aws", &format!("cloudformation {words}"));
        command.args(["--stack-name", &self.name]);
        command
    }
}

fn failure(event: &Value) -> Option<String> {
    let status = event["ResourceStatus"].as_str()?;
    let reason = event["ResourceStatusReason"].as_str()?;
    // A fault in the template itself fails no resource, and is told only as the reason for the rollback.
    let is_failure = status.ends_with("_FAILED") || status.ends_with("ROLLBACK_IN_PROGRESS");
    let is_bystander = reason.ends_with(" cancelled");
    let resource = event["LogicalResourceId"].as_str()?;
    (is_failure && !is_bystander).then(|| format!("{resource} {status}: {reason}"))
}

fn pairs(list: &Value, key: &str, value: &str) -> BTreeMap<String, String> {
    let pair = |entry: &Value| Some((entry[key].as_str()?.to_owned(), entry[value].as_str()?.to_owned()));
    list.as_array().into_iter().flatten().filter_map(pair).collect()
}

//! The three stacks of one deployment.

use super::cloud::Cloud;
use super::stack::Stack;

/// Many regions have no `AWS::Budgets::Budget`. A budget covers the whole account, wherever its stack is.
pub const BUDGET_REGION: &str = "us-east-1";

/// Which deployment is meant.
#[derive(clap::Args)]
pub struct Stacks {
    /// The API's CloudFormation stack; the site's and the budget's are named after it
    #[arg(long = "stack", value_name = "NAME", default_value = "urlmeta")]
    pub name: String,
    /// By default, AWS_REGION or your profile's
    #[arg(long, env = "AWS_REGION")]
    pub region: Option<String>,
}

impl Stacks {
    pub(super) fn api(&self, cloud: &Cloud) -> Stack {
        Stack::new(cloud, &self.name)
    }

    pub(super) fn site(&self, cloud: &Cloud) -> Stack {
        Stack::new(cloud, &format!("{}-site", self.name))
    }

    /// Its name has the deployment's region, because the budgets of all regions are in one.
    pub(super) fn budget(&self, cloud: &Cloud) -> Stack {
        Stack::new(&cloud.in_region(BUDGET_REGION), &format!("{}-budget-{}", self.name, cloud.region()))
    }
}

//! A Lambda function under AWS's runtime interface emulator.

use std::path::{Path, PathBuf};

use serde_json::Value;
use urlmeta_testkit::send;
use xtask::shell::root;
use xtask::tools;

use crate::{Server, free_address};

pub struct Function(pub Server);

impl Function {
    pub async fn start(name: &str, variables: &[(&str, &str)]) -> Self {
        Self::from_bootstrap(&Self::built(name), variables).await
    }

    /// The program that `sam build` made.
    pub fn built(name: &str) -> PathBuf {
        root().join(format!(".aws-sam/build/{name}Function/bootstrap"))
    }

    /// The emulator starts `bootstrap` at the first invocation.
    pub async fn from_bootstrap(bootstrap: &Path, variables: &[(&str, &str)]) -> Self {
        let runtime_api = free_address().to_string();
        let args = [
            "--runtime-interface-emulator-address",
            "127.0.0.1:{port}",
            "--runtime-api-address",
            &runtime_api,
            bootstrap.to_str().unwrap(),
        ];
        Self(Server::start(tools::lambda_emulator().unwrap(), &args, variables).await)
    }

    /// The payload that Lambda would hand to API Gateway.
    pub async fn invoke(&self, event: &Value) -> Value {
        let payload = self.try_invoke(event).await;
        assert!(payload["statusCode"].is_u64(), "{payload} {}", self.0.log());
        payload
    }

    /// The payload, or the runtime's error.
    pub async fn try_invoke(&self, event: &Value) -> Value {
        let line = "POST /2015-03-31/functions/function/invocations";
        send(self.0.address, line, &[], &event.to_string()).await.unwrap().json
    }
}

pub fn event(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(root().join(format!("infra/events/{name}.json"))).unwrap()).unwrap()
}

pub fn posting(body: Value) -> Value {
    let mut event = event("fetch-metadata");
    event["body"] = body.to_string().into();
    event
}

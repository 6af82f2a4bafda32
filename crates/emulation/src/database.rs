//! dynalite, a DynamoDB server.

use serde_json::{Value, json};
use urlmeta_testkit::send;
use xtask::aws::template;
use xtask::tools;

use crate::Server;

pub const TABLE: &str = "buckets";
pub const CACHE_TABLE: &str = "cards";

pub struct Database {
    pub server: Server,
    url: String,
}

impl Database {
    /// With the tables that the template describes.
    pub async fn start() -> Self {
        let server = Server::start(
            tools::dynalite().unwrap(),
            &["--host", "127.0.0.1", "--port", "{port}", "--createTableMs", "0"],
            &[],
        )
        .await;
        let database = Self { url: server.url(), server };
        for (resource, name) in [("RateLimitTable", TABLE), ("UnfurlCacheTable", CACHE_TABLE)] {
            let mut table = template::read(template::API).unwrap()["Resources"][resource]["Properties"].take();
            table["TableName"] = name.into();
            database.call("CreateTable", table).await;
            while database.call("DescribeTable", json!({"TableName": name})).await["Table"]["TableStatus"] != "ACTIVE" {
            }
        }
        database
    }

    pub fn variables(&self) -> [(&str, &str); 4] {
        [
            ("RATE_LIMIT_TABLE", TABLE),
            ("UNFURL_CACHE_TABLE", CACHE_TABLE),
            ("RATE_LIMIT_HASH_KEY", "a key for the tests"),
            ("AWS_ENDPOINT_URL_DYNAMODB", &self.url),
        ]
    }

    pub async fn items(&self) -> Vec<Value> {
        self.call("Scan", json!({"TableName": TABLE})).await["Items"].as_array().unwrap().clone()
    }

    pub async fn urlmeta(&self, variables: &[(&str, &str)]) -> Server {
        Server::urlmeta(&[&self.variables(), variables].concat()).await
    }

    pub async fn call(&self, action: &str, body: Value) -> Value {
        let headers = [
            ("content-type", "application/x-amz-json-1.0"),
            ("x-amz-target", &format!("DynamoDB_20120810.{action}")),
            ("x-amz-date", "20260101T000000Z"),
            ("authorization", "AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=local"),
        ];
        let answer = send(self.server.address, "POST /", &headers, &body.to_string()).await.unwrap();
        assert_eq!(answer.status, 200, "{}", answer.json);
        answer.json
    }
}

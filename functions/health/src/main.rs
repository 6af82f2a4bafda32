//! The Lambda function for every route that fetches nothing.

#[cfg(not(panic = "unwind"))]
compile_error!("panics must unwind, or one bad request would cost the whole process");

use lambda_runtime::Error;
use urlmeta_api::Settings;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    urlmeta_api::init_logging();
    let settings = Settings::from_env().map_err(|error| error.to_string())?;
    urlmeta_lambda::run(urlmeta_api::finish(urlmeta_api::router(&settings), &settings)).await
}

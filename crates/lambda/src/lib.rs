//! Serves routes to API Gateway, as `urlmeta serve` would serve them to a socket.

use std::convert::Infallible;

use axum::Router;
use axum::http::uri::InvalidUri;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use lambda_http::request::LambdaRequest;
use lambda_http::{Adapter, Request, RequestExt};
use lambda_runtime::{Error, LambdaEvent, service_fn};
use tower::ServiceExt;
use urlmeta_api::RequestId;

/// Answers invocations until the process ends.
pub async fn run(routes: Router) -> Result<(), Error> {
    lambda_runtime::run(service_fn(|mut event: LambdaEvent<LambdaRequest>| {
        // lambda_http makes a URI of the query and two headers, and panics if that is malformed. So they go around it.
        let (query, headers) = match &mut event.payload {
            LambdaRequest::ApiGatewayV2(gateway) => {
                gateway.request_context.domain_name = None;
                (gateway.raw_query_string.take(), std::mem::take(&mut gateway.headers))
            }
            _ => Default::default(),
        };
        let routes = routes.clone();
        let handler = service_fn(move |mut request: Request| {
            request.headers_mut().extend(headers.clone());
            answer(routes.clone(), request, query.clone().unwrap_or_default())
        });
        Adapter::from(handler).oneshot(event)
    }))
    .await
}

async fn answer(routes: Router, mut request: Request, query: String) -> Result<Response, Infallible> {
    let Ok(uri) = with_query(request.uri(), &query) else {
        // As in `serve`, where the HTTP server refuses such a request before any route sees it.
        tracing::info!(status = 400, "refused a query that has a character that must be percent-encoded");
        return Ok(StatusCode::BAD_REQUEST.into_response());
    };
    *request.uri_mut() = uri;
    if let Some(invocation) = request.lambda_context_ref() {
        let id = RequestId(invocation.request_id.clone());
        request.extensions_mut().insert(id);
    }
    routes.oneshot(request).await
}

fn with_query(uri: &Uri, query: &str) -> Result<Uri, InvalidUri> {
    if query.is_empty() { Ok(uri.clone()) } else { format!("{}?{query}", uri.path()).parse() }
}

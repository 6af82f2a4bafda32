//! The OpenAPI document. Its schemas are generated from the types that the routes answer with.

use urlmeta_model::RequestErrorCode::*;
use urlmeta_model::{Answer, ErrorBody, Health, InfoLimits, Options, PRODUCT, Request, RequestErrorCode};
use utoipa::openapi::path::{OperationBuilder, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{
    ArrayBuilder, Content, HttpMethod, InfoBuilder, License, Object, ObjectBuilder, OpenApi, Ref, RefOr, Required,
    ResponseBuilder, Schema, Type,
};
use utoipa::{IntoParams, OpenApi as _};

use crate::FETCH_PATH;

pub(crate) const DESCRIPTION: &str = "Tells you what a link looks like when it is shared, why, and how to fix it.";
const JSON: &str = "application/json";

pub(crate) struct Route {
    pub method: &'static str,
    pub path: &'static str,
    pub summary: &'static str,
    id: &'static str,
    /// The name of its answer's schema.
    answer: Option<&'static str>,
}

pub(crate) const ROUTES: [Route; 7] = [
    Route {
        method: "POST",
        path: FETCH_PATH,
        summary: "Fetch, extract and audit the URLs in the body",
        id: "fetchMetadata",
        answer: Some("Answer"),
    },
    Route {
        method: "GET",
        path: FETCH_PATH,
        summary: "Fetch, extract and audit the URLs in the query",
        id: "getMetadata",
        answer: Some("Answer"),
    },
    Route {
        method: "GET",
        path: "/",
        summary: "The same as /info, or the web app for a browser",
        id: "getRoot",
        answer: Some("Info"),
    },
    Route {
        method: "GET",
        path: "/info",
        summary: "The routes and the limits in force",
        id: "getInfo",
        answer: Some("Info"),
    },
    Route {
        method: "GET",
        path: "/health",
        summary: "A sign of life; never rate limited",
        id: "getHealth",
        answer: Some("Health"),
    },
    Route { method: "GET", path: "/healthz", summary: "The same as /health", id: "getHealthz", answer: Some("Health") },
    Route {
        method: "GET",
        path: "/openapi.json",
        summary: "The OpenAPI 3.1 description of this API",
        id: "getOpenApi",
        answer: None,
    },
];

const FETCH_ERRORS: [(RequestErrorCode, &str); 6] = [
    (InvalidRequest, "The URLs or an option are missing or malformed"),
    (Forbidden, "The request comes from urlmeta itself or from another site's page"),
    (PayloadTooLarge, "The body is over 102,400 bytes"),
    (RateLimited, "The client's quota is used up; see Retry-After"),
    (InternalError, "A fault in urlmeta"),
    (Unavailable, "The server is overloaded; see Retry-After"),
];

#[derive(utoipa::OpenApi)]
#[openapi(components(schemas(Request, Answer, ErrorBody, urlmeta_model::Info, Health)))]
struct Schemas;

pub(crate) fn document(limits: &InfoLimits) -> OpenApi {
    let mut document = Schemas::openapi();
    let info = InfoBuilder::new().title(PRODUCT).version(env!("CARGO_PKG_VERSION"));
    document.info = info.description(Some(DESCRIPTION)).license(Some(License::new("MIT"))).build();
    let request = document.components.as_mut().and_then(|components| components.schemas.get_mut("Request"));
    if let Some(RefOr::T(Schema::AllOf(request))) = request {
        let urls =
            ArrayBuilder::new().items(Object::with_type(Type::String)).max_items(Some(limits.max_urls_per_request));
        request.items.push(ObjectBuilder::new().property("urls", urls).into());
    }
    for route in &ROUTES {
        let method = if route.method == "POST" { HttpMethod::Post } else { HttpMethod::Get };
        document.paths.add_path_operation(route.path, vec![method], operation(route, limits));
    }
    document
}

fn operation(route: &Route, limits: &InfoLimits) -> OperationBuilder {
    let response =
        |description: &str, schema| ResponseBuilder::new().description(description).content(JSON, content(schema));
    let mut operation = OperationBuilder::new()
        .operation_id(Some(route.id))
        .summary(Some(route.summary))
        .response("200", response("The answer", route.answer));
    if route.path != FETCH_PATH {
        return operation;
    }
    for (code, description) in FETCH_ERRORS {
        operation = operation.response(code.http_status().to_string(), response(description, Some("ErrorBody")));
    }
    if route.method == "POST" {
        let body = RequestBodyBuilder::new().required(Some(Required::True)).content(JSON, content(Some("Request")));
        return operation.request_body(Some(body.build()));
    }
    let urls = ArrayBuilder::new()
        .items(Object::with_type(Type::String))
        .min_items(Some(1))
        .max_items(Some(limits.max_urls_per_request));
    let url = ParameterBuilder::new().name("url").parameter_in(ParameterIn::Query).required(Required::True);
    let url = url.description(Some("Repeat it for several URLs.")).schema(Some(urls.build()));
    operation = operation.parameter(url);
    for option in Options::into_params(|| None) {
        operation = operation.parameter(option);
    }
    operation
}

fn content(schema: Option<&str>) -> Content {
    let any_object = || RefOr::T(Schema::Object(Object::new()));
    Content::new(Some(schema.map_or_else(any_object, |name| Ref::from_schema_name(name).into())))
}

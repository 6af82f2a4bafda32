//! Prints each platform's card for the URL that it is given.

use urlmeta_core::{Config, Include, Inspector, Options};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).ok_or("give a URL")?;
    let mut options = Options::default();
    options.include.push(Include::Platforms);

    let page = Inspector::new(Config::default())?.inspect_url(&url, options).await?;

    println!("{}", page.metadata.title);
    for (platform, verdict) in page.platforms.iter().flatten() {
        println!("{platform}: {}", verdict.card);
    }
    Ok(())
}

//! The smallest project of each framework, with the faults that owners meet. Each file's first line lists them.

pub struct Starter {
    pub name: &'static str,
    pub builder: Builder,
    pub files: &'static str,
    pub build: &'static str,
    pub output: Output,
    /// The rules for which urlmeta must give the framework's advice.
    pub faults: &'static [&'static str],
    /// The rules that may still be broken at the end. Their advice is not followed.
    pub leaves: &'static [&'static str],
}

pub enum Builder {
    Npm(&'static str),
    Pip(&'static str),
    Hugo,
    /// A program, and Debian's packages for it.
    System(&'static str, &'static str),
}

pub enum Output {
    Folder(&'static str),
    /// The command that serves it, less the port.
    Server(&'static str),
}

const VITE: Builder = Builder::Npm("vite@8.4.6");
const NEXT: Builder = Builder::Npm("next@16.5.3 react@19.3.1 react-dom@19.3.1");
const SVELTEKIT: Builder = Builder::Npm(
    "@sveltejs/kit@2.70.4 @sveltejs/adapter-static@3.0.11 @sveltejs/vite-plugin-svelte@7.4.0 svelte@5.63.1 vite@8.4.6",
);

pub const ALL: &[Starter] = &[
    Starter {
        name: "next",
        builder: NEXT,
        files: include_str!("next.txt"),
        build: "next build",
        output: Output::Folder("out"),
        faults: &["local-address", "inherited-title", "image-size-undeclared", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "next-streamed",
        builder: NEXT,
        files: include_str!("next-streamed.txt"),
        build: "next build",
        output: Output::Server("next start --hostname 127.0.0.1 --port"),
        faults: &["tags-too-late"],
        leaves: &["tag-missing"],
    },
    Starter {
        name: "next-pages",
        builder: NEXT,
        files: include_str!("next-pages.txt"),
        build: "next build",
        output: Output::Folder("out"),
        faults: &["tag-missing"],
        leaves: &[],
    },
    Starter {
        name: "astro",
        builder: Builder::Npm("astro@7.4.1"),
        files: include_str!("astro.txt"),
        build: "astro build",
        output: Output::Folder("dist"),
        faults: &["local-address", "inherited-title", "tag-missing", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "nuxt",
        builder: Builder::Npm("nuxt@4.7.1"),
        files: include_str!("nuxt.txt"),
        build: "nuxt generate",
        output: Output::Folder(".output/public"),
        faults: &["app-shell"],
        leaves: &[],
    },
    Starter {
        name: "sveltekit",
        builder: SVELTEKIT,
        files: include_str!("sveltekit.txt"),
        build: "vite build",
        output: Output::Folder("build"),
        faults: &["placeholder-address", "tag-missing", "image-relative", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "sveltekit-shell",
        builder: SVELTEKIT,
        files: include_str!("sveltekit-shell.txt"),
        build: "vite build",
        output: Output::Folder("build"),
        faults: &["app-shell"],
        leaves: &[],
    },
    Starter {
        name: "gatsby",
        builder: Builder::Npm("gatsby@5.16.1 react@18.3.1 react-dom@18.3.1"),
        files: include_str!("gatsby.txt"),
        build: "gatsby build --no-uglify",
        output: Output::Folder("public"),
        faults: &["tag-missing", "image-relative", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "hugo",
        builder: Builder::Hugo,
        files: include_str!("hugo.txt"),
        build: "hugo --cleanDestinationDir",
        output: Output::Folder("public"),
        faults: &["tag-missing", "placeholder-address", "locale-format", "starter-text"],
        leaves: &[],
    },
    Starter {
        name: "hugo-theme",
        builder: Builder::Hugo,
        files: include_str!("hugo-theme.txt"),
        build: "hugo --cleanDestinationDir",
        output: Output::Folder("public"),
        faults: &["inherited-title", "image-relative", "image-size-undeclared"],
        leaves: &[],
    },
    Starter {
        name: "jekyll",
        builder: Builder::System("jekyll", "jekyll jekyll-theme-minima ruby-jekyll-seo-tag ruby-jekyll-feed"),
        files: include_str!("jekyll.txt"),
        build: "jekyll build",
        output: Output::Folder("_site"),
        faults: &["tag-missing", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "docusaurus",
        builder: Builder::Npm(
            "@docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 react@19.3.1 react-dom@19.3.1",
        ),
        files: include_str!("docusaurus.txt"),
        build: "docusaurus build --no-minify",
        output: Output::Folder("build"),
        faults: &["placeholder-address", "tag-missing", "locale-format"],
        leaves: &[],
    },
    Starter {
        name: "vitepress",
        builder: Builder::Npm("vitepress@1.6.4"),
        files: include_str!("vitepress.txt"),
        build: "vitepress build",
        output: Output::Folder(".vitepress/dist"),
        faults: &["tag-missing", "starter-text"],
        leaves: &[],
    },
    Starter {
        name: "mkdocs",
        builder: Builder::Pip("mkdocs==1.6.1 mkdocs-material==9.8.3"),
        files: include_str!("mkdocs.txt"),
        build: "mkdocs build",
        output: Output::Folder("site"),
        faults: &["tag-missing"],
        leaves: &[],
    },
    Starter {
        name: "vite",
        builder: VITE,
        files: include_str!("vite.txt"),
        build: "vite build",
        output: Output::Folder("dist"),
        faults: &["app-shell"],
        leaves: &["shared-shell"],
    },
    Starter {
        name: "vite-routes",
        builder: VITE,
        files: include_str!("vite-routes.txt"),
        build: "vite build",
        output: Output::Server("vite preview --host 127.0.0.1 --port"),
        faults: &["shared-shell"],
        leaves: &["tag-missing"],
    },
];

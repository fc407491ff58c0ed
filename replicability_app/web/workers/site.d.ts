declare const SITE: { build: string; files: string[] };

declare const SITE: { build: string; files: string[]; later: string[] };

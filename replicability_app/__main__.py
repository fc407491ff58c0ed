from replicability_app.cli import main

raise SystemExit(main())

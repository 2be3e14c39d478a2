Runner.Run(args);

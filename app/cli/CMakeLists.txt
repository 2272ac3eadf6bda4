# takt-cli

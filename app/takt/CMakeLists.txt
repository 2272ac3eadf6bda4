# takt

@"%~dp0..\python\python.exe" -I -c "from scathe.systems.hv.command import main; raise SystemExit(main())" %*

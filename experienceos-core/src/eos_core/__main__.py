from eos_core.cli import main

main()

cantrip_unit_tests(machine cantrip_machine dep::rapidcheck)

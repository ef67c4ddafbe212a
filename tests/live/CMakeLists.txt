cantrip_unit_tests(live cantrip_devtools dep::rapidcheck)
cantrip_program_test(watch)
cantrip_program_test(profile)

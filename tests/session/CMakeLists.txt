cantrip_unit_tests(session cantrip_os dep::rapidcheck)
cantrip_slow_cases(session)

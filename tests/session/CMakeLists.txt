cantrip_unit_tests(session cantrip_os rapidcheck)
cantrip_slow_cases(session)

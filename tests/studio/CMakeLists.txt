# This program is linked to neither os nor SDL, which shows that the studio needs neither.
cantrip_unit_tests(studio cantrip_studio)

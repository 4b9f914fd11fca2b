stackrun_library(store stackrun_rooms SQLiteCpp ICU::i18n ICU::uc ICU::data)

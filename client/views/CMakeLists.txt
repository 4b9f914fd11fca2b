stackrun_library(views stackrun_platform stackrun_audio stackrun_modes fmt::fmt stackrun_session)

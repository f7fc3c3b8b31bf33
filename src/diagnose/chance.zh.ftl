bursts-in-stalls = { $bursts } 批错误中有 { $hits } 批发生在卡顿期间。
stalls-cover = 卡顿占总时间的 { $share }。
stalls-cover-tested = 卡顿占总时间的 { $share }（{ $p }）。
stalls-cover-periodic = 卡顿占总时间的 { $share }（{ $p }；卡顿呈周期性，检验的说服力因此减弱）。
stalls-cover-fitted = 卡顿占总时间的 { $share }。客户端的时间偏差是根据这些卡顿推断的，因此无法检验错误与卡顿是否只是巧合。

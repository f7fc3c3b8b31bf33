bursts-in-stalls = { $bursts } 波错误中有 { $hits } 波发生在卡顿期间。{ $covered }
stalls-cover = 卡顿占总时间的 { $share }。
stalls-cover-tested = 卡顿占总时间的 { $share }（{ $p }）。
stalls-cover-periodic = 卡顿占总时间的 { $share }（{ $p }；卡顿呈周期性，检验的说服力因此减弱）。
stalls-cover-fitted = 但这不能作为证据：有客户端的时间是按这些卡顿（占总时间的 { $share }）校准的。

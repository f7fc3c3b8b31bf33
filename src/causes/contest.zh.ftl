rival-is-an-effect = 它的迹象只出现在这些卡顿期间，是卡顿的结果
rival-small-part = 在这 { $total } 中它只占 { $part }
rival-large-part = 在这 { $total } 中它占 { $part }

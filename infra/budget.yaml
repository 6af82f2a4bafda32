AWSTemplateFormatVersion: "2010-09-09"
Description: urlmeta's budget

# A stack of its own, in us-east-1, because many regions have no AWS::Budgets::Budget.
Parameters:
  AlertEmail: { Type: String, Description: A parameter of the API stack }
  MonthlyBudgetUsd: { Type: Number, Description: A parameter of the API stack }

Resources:
  Budget:
    Type: AWS::Budgets::Budget
    Properties:
      Budget: { BudgetType: COST, TimeUnit: MONTHLY, BudgetLimit: { Amount: !Ref MonthlyBudgetUsd, Unit: USD } }
      NotificationsWithSubscribers:
        - Notification: { NotificationType: ACTUAL, ComparisonOperator: GREATER_THAN, Threshold: 80 }
          Subscribers: [{ SubscriptionType: EMAIL, Address: !Ref AlertEmail }]
